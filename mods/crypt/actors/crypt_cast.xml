<Actors>
  <!-- His shield is down only after his own cut. A stomp stuns him, and leaves his back open. -->
  <Actor type="CryptKnight" parent="Pirate">
    <Health max="3" immune="stomp"/>
    <CryptShield/>
    <CryptHelmet/>
    <Patrol speed="20" range="24" pause="1"/>
    <Sight range="96" height="40"/>
    <Chase speed="34" distance="26"/>
    <Attacker melee_range="36" interval="2"/>
    <Melee reach="22" windup="0.5" duration="1.4"/>
    <Score value="800"/>
    <Loot items="CryptSoul"/>
    <Render image="crypt/knight"/>
    <Animation>
      <Clip name="idle" frames="2" on="idle recovered"/>
      <Clip name="strike" frames="7 8" fps="6" loop="false" hold="true" on="attack"/>
      <Clip name="cut" frames="9 10" fps="9" loop="false" hold="true" on="struck"/>
      <Clip name="guard" frames="2" on="attack_ended"/>
      <Clip name="stunned" frames="12" on="stunned"/>
    </Animation>
    <Particles>
      <Burst on="blocked" count="7" color="#fff08a" x="9" angle="-20"
             spread="120" life="0.3" size="2"/>
    </Particles>
    <Sounds><Sound on="blocked" file="crypt/block" volume="0.6" vary="0.08"/></Sounds>
  </Actor>

  <Actor type="CryptNecromancer" parent="Enemy">
    <Mover width="14" height="28"/>
    <Health max="5" invulnerability="0.5"/>
    <CryptRaiser/>
    <CryptBlink/>
    <Sight range="220" behind="true" memory="3"/>
    <Attacker interval="3" reaction="1.6"/>
    <Ranged projectile="CryptBolt" aim="true" windup="0.5" duration="0.8"
            offset_x="8" offset_y="-8"/>
    <Stompable/>
    <Score value="2000"/>
    <Loot items="CryptSoul CryptSoul CryptSoul DroppedGem"/>
    <BossBar title="The Sexton" color="#d670c4" range="220"/>
    <Topple frame="8"/>
    <Render image="crypt/necromancer" offset_y="-10"/>
    <Glow color="#8c48a8"/>
    <Animation>
      <Clip name="hover" frames="1-4" fps="6" on="idle"/>
      <Clip name="chant" frames="5 6" fps="8" on="chant"/>
      <Clip name="cast" frames="5 6 5 6 7 7" fps="8" loop="false" on="shoot"/>
      <Clip name="damage" frames="8" fps="4" loop="false"/>
    </Animation>
    <Relay>
      <On event="died" send="kill" tag="crypt_risen"/>
      <On event="died" send="activate" tag="crypt_seal"/>
    </Relay>
    <Particles>
      <Burst on="vanishing" count="20" color="#d670c4" radius="10" gravity="-120"/>
    </Particles>
    <Sounds>
      <Sound on="chant" file="crypt/chant" volume="0.6"/>
      <Sound on="vanishing" file="crypt/wail" volume="0.5" pitch="1.6"/>
    </Sounds>
  </Actor>

  <Actor type="CryptBolt" tags="danger">
    <Mover width="6" height="6" layer="shot"/>
    <Trigger detects="player"/>
    <Projectile speed="85" lifetime="3"/>
    <Render image="crypt/bolt" z="9" offset_y="-2"/>
    <Glow color="#d670c4"/>
    <Animation fps="12"/>
    <Particles><Burst on="impact expired" color="#d670c4" size="2"/></Particles>
  </Actor>

  <!-- It can be raised for ever, so it is worth no points. -->
  <Actor type="CryptRisen" parent="Enemy" tags="crypt_risen">
    <Mover width="12" height="22"/>
    <Patrol speed="18" range="24"/>
    <Sight range="140" behind="true" height="40"/>
    <Chase speed="30"/>
    <Stompable/>
    <Score remove="true"/>
    <Topple remove="true"/>
    <Loot items="CryptBones" scatter="60"/>
    <Render image="crypt/risen" offset_y="-8"/>
    <Animation>
      <Clip name="shamble" frames="1-6" fps="7"/>
      <Clip name="rise" frames="8-10" fps="9" loop="false" on="raised"/>
    </Animation>
    <Particles>
      <Burst on="raised" count="14" color="#4fe0c8" y="8" radius="8" speed="30" gravity="-140"/>
      <Burst on="died" color="#f7dfa0" radius="8" speed="130" gravity="600"/>
    </Particles>
  </Actor>

  <Actor type="CryptBones" tags="crypt_bones">
    <Mover width="12" height="8" layer="item" collides_with="tiles"/>
    <Bounce/>
    <Render image="crypt/bones" z="1"/>
  </Actor>

  <!-- One of the admiral's drowned crew. As a minion, it goes when he does. -->
  <Actor type="CryptGhost" parent="Enemy" tags="minion crypt_ghost">
    <Mover width="12" height="12" gravity_scale="0" collides_with="none"/>
    <Sight range="400" behind="true" through_walls="true"/>
    <Chase speed="26"/>
    <Stompable/>
    <Score remove="true"/>
    <Topple remove="true"/>
    <Loot><Drop type="CryptSoul" chance="0.5"/></Loot>
    <Render image="crypt/ghost" offset_x="-2"/>
    <Glow color="#52b0ea"/>
    <Animation fps="7"/>
    <Tween><Track property="alpha" from="0" to="0.9" seconds="0.8"/></Tween>
    <Sounds><Sound file="crypt/wail" volume="0.5" vary="0.15"/></Sounds>
  </Actor>
</Actors>
