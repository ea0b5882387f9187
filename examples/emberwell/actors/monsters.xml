<!-- Monsters have no script of their own but the King's. Out of range they rest and cost nothing. -->
<Actors>
  <Actor type="Monster" tags="enemy">
    <Mover width="10" height="10" layer="enemy"/>
    <Swarm range="170" spacing="13"/>
    <Health/>
    <Stagger knockback="150" time="0.22"/>
    <Trigger width="8" height="8" detects="player"/>
    <Hazard/>
    <Render offset_y="-4" glow="0.2"/>
    <Animation fps="9"/>
    <HitFlash/>
    <Loot pick="1">
      <Drop type="Coin" weight="14"/>
      <Drop type="Coin" count="3" weight="4"/>
      <Drop type="Heart" weight="1.5"/>
      <Drop weight="8"/>
    </Loot>
    <Sounds>
      <Sound on="hurt" file="sounds/hit" vary="0.15" volume="0.7"/>
      <Sound on="died" file="sounds/slain" vary="0.2" volume="0.8"/>
    </Sounds>
  </Actor>

  <Actor type="Slime" parent="Monster">
    <Swarm speed="30"/>
    <Health max="3"/>
    <Render image="monsters/slime" offset_y="-3"/>
    <Particles>
      <Burst on="hurt died" count="12" color="#8fd14f" gravity="0" size="4" round="true"/>
    </Particles>
  </Actor>

  <Actor type="Bat" parent="Monster">
    <Swarm speed="58"/>
    <Health max="1"/>
    <Render image="monsters/bat"/>
    <Animation fps="14"/>
    <Particles><Burst on="died" count="12" color="#d670c4" gravity="0" y="-6"/></Particles>
  </Actor>

  <Actor type="Skeleton" parent="Monster">
    <Swarm speed="40"/>
    <Health max="7"/>
    <Render image="monsters/skeleton"/>
    <Particles>
      <Burst on="hurt died" count="10" color="#ffeed0" speed="110" gravity="0" spin="400"/>
    </Particles>
  </Actor>

  <Actor type="Wraith" parent="Monster">
    <Swarm speed="36" distance="72"/>
    <Health max="5"/>
    <Sight range="120" behind="true"/>
    <Attacker interval="2.6" reaction="0.8" ranged_range="120"/>
    <Ranged projectile="Hex" aim="true" windup="0.35" duration="0.5"/>
    <Render image="monsters/wraith" offset_y="-6" glow="0.8"/>
    <Tween><Track on="shoot" property="flash" from="0.8" to="0" seconds="0.35"/></Tween>
    <Particles>
      <Burst on="hurt died" count="14" color="#4fe0c8" speed="60" gravity="-80" glow="true"/>
    </Particles>
  </Actor>

  <Actor type="Hex">
    <Mover width="4" height="4" layer="shot"/>
    <Trigger detects="player"/>
    <Projectile speed="78" rotate="true" lifetime="4"/>
    <Render image="effects/hex" z="1000"/>
    <Animation fps="14"/>
    <Light radius="32" color="#4fe0c8" intensity="0.6" shadows="false"/>
    <Sounds><Sound file="sounds/hex" vary="0.1" volume="0.6"/></Sounds>
    <Particles><Burst on="impact" color="#4fe0c8" gravity="0" glow="true"/></Particles>
  </Actor>

  <Actor type="HollowKing" tags="enemy goal">
    <Mover width="26" height="22" layer="enemy"/>
    <Swarm speed="26"/>
    <Health max="400" linger="2"/>
    <Phases thresholds="0.55"/>
    <Trigger detects="player"/>
    <Hazard knockback="1.6"/>
    <Ranged projectile="Hex" aim="true" count="12" spread="30" windup="0.6" duration="0.9"/>
    <Spawner prototype="Bat" interval="1.2" max_alive="14" active="false"/>
    <Loot items="Ember" on="destroyed"/>
    <HollowKing/>
    <BossBar title="The Hollow King" active="false"/>
    <Music file="music/king" volume="0.5" active="false"/>
    <Render image="monsters/king" offset_y="-16" glow="0.7"/>
    <Animation>
      <Clip name="idle" frames="1-6" fps="7"/>
      <Clip name="cast" frames="7 8 8 8 8 8 7" fps="8" loop="false" on="shoot roared"/>
    </Animation>
    <Light radius="100" color="#ff9838" intensity="0.6" flicker="0.25"/>
    <HitFlash/>
    <ScreenShake on="roared hit_wall died" pixels="5" seconds="0.5"/>
    <Tween><Track on="died" property="alpha" from="1" to="0" seconds="2" ease="in"/></Tween>
    <Sounds>
      <Sound on="hurt" file="sounds/hit" pitch="0.7" vary="0.1"/>
      <Sound on="roared died" file="sounds/roar"/>
      <Sound on="hit_wall destroyed" file="sounds/burst"/>
    </Sounds>
    <Particles>
      <Burst on="hurt" count="8" color="#d670c4" speed="110" gravity="0" y="-12" glow="true"/>
      <Burst on="died" rate="220" duration="1.9" life="1" speed="130" gravity="-60" y="-14" size="5"
             round="true" colors="#ffffff #ffc247 #a82c4000" blend="add" glow="true"/>
    </Particles>
  </Actor>
</Actors>
