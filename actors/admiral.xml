<Actors>
  <Actor type="Admiral" parent="Enemy" tags="boss">
    <Mover width="52" height="38" collides_with="tiles"/>
    <Health max="18" invulnerability="0.3" linger="2.4"/>
    <Phases thresholds="0.67 0.34"/>
    <Admiral/>
    <Topple remove="true"/>
    <Stompable bounce_height="56"/>
    <Ranged projectile="Bomb" aim="true" windup="0" duration="0" offset_x="-26" offset_y="-30"/>
    <Score value="5000"/>
    <BossBar title="Admiral Clamp"/>
    <Render image="enemies/admiral_1" offset_y="-16"/>
    <ScreenShake on="slam phase" pixels="4" seconds="0.4"/>
    <Animation>
      <Clip name="idle" frames="1-4" fps="4" on="idle"/>
      <Clip name="walk" frames="1-4" fps="12" on="run"/>
      <Clip name="rear" frames="5" on="rear"/>
      <Clip name="slam" frames="6" on="slam"/>
      <Clip name="leap" frames="7" on="jump"/>
      <Clip name="dazed" frames="8" on="dazed died"/>
    </Animation>
    <Relay>
      <On event="died" send="kill" tag="minion"/>
      <On event="died" spawn="Blast" delay="2.3"/>
      <On event="died" send="activate" to="pearl" delay="2.3"/>
    </Relay>
    <Particles>
      <Burst on="slam" count="24" color="#e3b673" y="18" radius="20" spread="150" speed="150"/>
      <Burst on="blocked" count="6" color="#fff08a" radius="14" speed="140" life="0.25" size="2"/>
    </Particles>
    <Sounds>
      <Sound on="hurt" file="sounds/hit" pitch="0.7"/>
      <Sound on="blocked" file="sounds/clang"/>
      <Sound on="slam" file="sounds/slam"/>
      <Sound on="fired" file="sounds/cannon"/>
      <Sound on="jump" file="sounds/spring" pitch="0.5"/>
      <Sound on="roar died" file="sounds/roar"/>
    </Sounds>
  </Actor>

  <!-- A refuge for the player. Unlike a tile, it does not hold the admiral. -->
  <Actor type="Perch">
    <Mover width="46" height="8" one_way="true" gravity_scale="0" layer="prop"/>
    <Render image="props/raft"/>
  </Actor>

  <Actor type="Shockwave" tags="danger">
    <Mover width="12" height="12" layer="shot"/>
    <Trigger detects="player"/>
    <Projectile speed="135" pierce="9"/>
    <Render image="effects/shockwave" z="9" offset_y="-3"/>
    <Animation fps="14"/>
    <Relay><On event="impact" spawn="Splash"/></Relay>
  </Actor>

  <Actor type="Deckhand" parent="Crab" tags="minion">
    <Patrol speed="40" range="0" pause="0"/>
    <Loot items="DroppedHeart"/>
  </Actor>

  <!-- It waits on the masthead, and floats down when it is activated. -->
  <Actor type="Pearl">
    <Kinematic path="0,146" speed="60" mode="once" active="false"/>
    <Trigger width="16" height="16" detects="player"/>
    <Exit level="levels/ending.xml" delay="2.2" active="false"/>
    <Render image="items/pearl" z="12" glow="1"/>
    <Glow color="#ffb0d0"/>
    <Animation/>
    <Music active="false"/>
    <Tween><Track on="exited" property="offset_y" from="0" to="-30" ease="out"/></Tween>
    <Sounds>
      <Sound on="activate" file="sounds/gem" pitch="0.7"/>
      <Sound on="exited" file="sounds/clear"/>
    </Sounds>
  </Actor>
</Actors>
