<Actors>
  <Actor type="Hero" tags="player">
    <Mover width="10" height="10" layer="player"/>
    <TopDownController speed="92" stun_time="0.15" knockback="150"/>
    <Health max="5" invulnerability="1.1" keep="true"/>
    <Melee action="attack" reach="22" sweep="14" windup="0.03" duration="0.16" cooldown="0.14"
           hold_still="false"/>
    <Ranged action="cast" projectile="Fireball" windup="0.05" duration="0.15" cooldown="1.4"
            spread="18" hold_still="false"/>
    <Hero/>
    <CameraFollow look_ahead="0" dead_zone_y="8" widest="1" margin="24"/>
    <Render image="people/hero" offset_y="-4" glow="0.2"/>
    <Animation>
      <Clip name="idle_down" frames="1-2" fps="2" on="idle_down revived"/>
      <Clip name="run_down" frames="3-6" on="run_down"/>
      <Clip name="attack_down" frames="7-8" fps="12" loop="false" on="attack_down shoot_down"/>
      <Clip name="idle_side" frames="9-10" fps="2" on="idle"/>
      <Clip name="run_side" frames="11-14" on="run"/>
      <Clip name="attack_side" frames="15-16" fps="12" loop="false" on="attack shoot"/>
      <Clip name="idle_up" frames="17-18" fps="2" on="idle_up"/>
      <Clip name="run_up" frames="19-22" on="run_up"/>
      <Clip name="attack_up" frames="23-24" fps="12" loop="false" on="attack_up shoot_up"/>
      <Clip name="fallen" frames="25" hold="true" on="died"/>
    </Animation>
    <Light radius="130" color="#ffd9a0" intensity="0.8" flicker="0.06"/>
    <HitFlash/>
    <ScreenShake on="hurt died" pixels="4"/>
    <Rumble on="hurt died"/>
    <Sounds>
      <Sound on="attack" file="sounds/swing" vary="0.12" volume="0.7"/>
      <Sound on="fired" file="sounds/fire" vary="0.08"/>
      <Sound on="hurt" file="sounds/hurt"/>
      <Sound on="died" file="sounds/fallen"/>
      <Sound on="healed revived joined" file="sounds/drink"/>
    </Sounds>
    <Particles>
      <Burst on="hurt died" count="14" color="#e04a45" speed="90" gravity="0" glow="true"/>
      <Burst on="healed revived joined" count="18" color="#8fd14f" speed="20" radius="8"
             gravity="-110" life="0.8" size="2" glow="true"/>
    </Particles>
  </Actor>

  <Actor type="Companion" parent="Hero">
    <Render image="people/companion"/>
    <Light intensity="0.45"/>
  </Actor>

  <Patch type="Party"><Party prototypes="Companion"/></Patch>

  <Actor type="Slash">
    <Render image="effects/slash" z="1000" blend="add" alpha="0.9"/>
    <Animation><Clip name="sweep" fps="30" hold="true"/></Animation>
    <Lifetime seconds="0.16"/>
  </Actor>

  <Actor type="Fireball">
    <Mover width="6" height="6" layer="shot"/>
    <Trigger type="circle" radius="9" detects="enemy"/>
    <Projectile speed="190" damage="3" pierce="6" rotate="true" lifetime="1.2" knockback="1.4"/>
    <Render image="effects/fireball" z="1000"/>
    <Animation fps="16"/>
    <Light radius="64" color="#ff9040" shadows="false"/>
    <Sounds><Sound on="impact" file="sounds/burst" volume="0.6" vary="0.1"/></Sounds>
    <Particles>
      <Burst rate="70" life="0.4" speed="16" gravity="-30" radius="3" size="4" round="true"
             colors="#fff08a #f28a35 #a82c4000" sizes="1 0.4" blend="add" glow="true"/>
      <Burst on="impact expired" count="26" speed="100" gravity="0" size="4"
             colors="#fff08a #f28a35 #a82c4000" blend="add" glow="true"/>
    </Particles>
  </Actor>

  <!-- Words that rise from someone: the harm of a blow, or what a chest held. -->
  <Actor type="Popup">
    <Render z="1001"/>
    <Popup/>
  </Actor>
</Actors>
