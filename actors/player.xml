<Actors>
  <!-- What Saltpaw has in every level. -->
  <Actor type="Fox" tags="player">
    <Mover width="12" height="24" layer="player" step_height="3" push_force="4000"/>
    <Health max="5" invulnerability="1.2" tile_damage="1"/>
    <Lives count="3" delay="1.4"/>
    <Ammo kinds="knives" start="5" max="20"><Stock name="knives" image="interface/knife"/></Ammo>
    <PowerUps/>
    <Melee action="attack" kind="blade" reach="24" windup="0.06" duration="0.26" cooldown="0.04"/>
    <Ranged action="throw" projectile="Knife" ammo="knives" windup="0.08" duration="0.2"/>
    <CameraFollow look_ahead="28" dead_zone_y="34" offset_y="-14"/>
    <Render image="hero" z="10" offset_y="-7"/>
    <Light radius="140" color="#ffe2b0" intensity="0.7" offset_y="-8" flicker="0.05"/>
    <Lantern/>
    <HitFlash/>
    <ScreenShake on="hurt died"/>
    <Relay>
      <On event="landed" spawn="Dust"/>
      <On event="respawned" spawn="Puff"/>
      <On event="power_up_started" send="activate"/>
      <On event="power_up_ended" send="deactivate"/>
    </Relay>
    <Particles active="false" interval="0.08">
      <Burst count="2" color="#ff8a6b" radius="9" speed="15" gravity="-160"/>
    </Particles>
    <Sounds>
      <Sound on="jumped" file="sounds/jump" vary="0.05"/>
      <Sound on="landed" file="sounds/land" vary="0.1"/>
      <Sound on="attack" file="sounds/slash" vary="0.1"/>
      <Sound on="fired" file="sounds/throw"/>
      <Sound on="out_of_ammo" file="sounds/move" pitch="0.5"/>
      <Sound on="hurt" file="sounds/hurt"/>
      <Sound on="died" file="sounds/defeat"/>
    </Sounds>
  </Actor>

  <Actor type="Hero" parent="Fox">
    <Controller speed="118" jump_height="56" climb_speed="75" max_fall_speed="420" knockback="120"/>
    <FallLimit/>
    <Animation>
      <Clip name="idle" frames="1 1 2 3 3 2 1 1 2 3 3 2 4" fps="7" on="idle revived"/>
      <Clip name="run" frames="9-16" fps="16" on="run"/>
      <Clip name="jump" frames="5" on="jump"/>
      <Clip name="fall" frames="6" on="fall"/>
      <Clip name="duck" frames="7" on="duck"/>
      <Clip name="climb" frames="25-28" fps="10" on="climb"/>
      <Clip name="cling" frames="26" on="climb_idle"/>
      <Clip name="slash" frames="17-20" fps="16" loop="false" on="attack"/>
      <Clip name="throw" frames="21 22 22" fps="14" loop="false" on="shoot"/>
      <Clip name="low_slash" frames="41 42 43 43" fps="16" loop="false" on="attack_duck"/>
      <Clip name="low_throw" frames="7 44 44" fps="14" loop="false" on="shoot_duck"/>
      <Clip name="damage" frames="8" fps="3" loop="false"/>
      <Clip name="beaten" frames="8 24" fps="4" loop="false" hold="true" on="died"/>
      <Clip name="cheer" frames="23" on="cheer"/>
    </Animation>
  </Actor>

  <Actor type="TopDownHero" parent="Fox">
    <Mover width="12" height="12" step_height="0"/>
    <TopDownController speed="88"/>
    <CameraFollow look_ahead="0" dead_zone_y="8"/>
    <Render z="0" offset_y="-14"/>
    <Shadow/>
    <Relay>
      <On event="attack_up" spawn="SweepUp"/>
      <On event="attack_down" spawn="SweepDown"/>
      <On event="respawned" spawn="Puff"/>
    </Relay>
    <Animation>
      <Clip name="idle" frames="1 1 2 3 3 2" fps="7" on="idle revived"/>
      <Clip name="idle_up" frames="30" on="idle_up"/>
      <Clip name="idle_down" frames="34" on="idle_down"/>
      <Clip name="run" frames="9-16" fps="14" on="run"/>
      <Clip name="run_up" frames="29-32" fps="10" on="run_up"/>
      <Clip name="run_down" frames="33-36" fps="10" on="run_down"/>
      <Clip name="slash" frames="17-20" fps="16" loop="false" on="attack"/>
      <Clip name="slash_up" frames="37 38 38 38" fps="16" loop="false" on="attack_up"/>
      <Clip name="slash_down" frames="39 40 40 40" fps="16" loop="false" on="attack_down"/>
      <Clip name="throw_up" frames="25 27 27" fps="14" loop="false" on="shoot_up"/>
      <Clip name="throw_down" frames="33 35 35" fps="14" loop="false" on="shoot_down"/>
      <Clip name="throw" frames="21 22 22" fps="14" loop="false" on="shoot"/>
      <Clip name="damage" frames="8" fps="3" loop="false"/>
      <Clip name="beaten" frames="8 24" fps="4" loop="false" hold="true" on="died"/>
      <Clip name="cheer" frames="23" on="cheer"/>
    </Animation>
  </Actor>

  <Actor type="Knife">
    <Mover width="10" height="4" layer="shot"/>
    <Trigger height="12" detects="enemy prop"/>
    <Projectile speed="260" kind="blade" lifetime="0.9" rotate="true"/>
    <Render image="items/knife" z="9"/>
    <Relay><On event="impact" spawn="Sparkle"/></Relay>
  </Actor>
</Actors>
