<!-- Change a number and save: the running game follows. Shapes stand in until you have art. -->
<Actors>
  <Actor type="Hero" tags="player">
    <Mover width="20" height="20" layer="player"/>
    <TopDownController speed="150" stun_time="0.2"/>
    <Health max="5" invulnerability="1"/>
    <Lives count="0"/>
    <Melee action="attack" reach="30" sweep="14" windup="0" duration="0.15" hold_still="false"/>
    <CameraFollow look_ahead="0"/>
    <Light radius="220" color="#ffe0b0" intensity="0.7"/>
    <Render/>
    <Shape color="#5fcde4"/>
    <HitFlash/>
    <Swing/>
  </Actor>

  <Actor type="Slime" tags="enemy">
    <Mover width="18" height="18" layer="enemy"/>
    <Swarm speed="60" range="220"/>
    <Health max="2"/>
    <Stagger knockback="220"/>
    <Trigger detects="player"/>
    <Hazard/>
    <Loot items="Coin"/>
    <Render/>
    <Shape color="#e0526b" round="true"/>
    <HitFlash/>
    <Particles><Burst on="hurt died" color="#e0526b" gravity="0" speed="140"/></Particles>
  </Actor>

  <Actor type="Coin">
    <Trigger type="circle" radius="10" detects="player"/>
    <Pickup score_value="10"/>
    <Shape color="#ffd75e" round="true" size="12"/>
  </Actor>

  <Actor type="Keeper">
    <Mover width="20" height="20" solid="true"/>
    <Trigger width="64" height="64" detects="player"/>
    <Usable action="use" prompt="Talk"/>
    <Keeper/>
    <Shape color="#99e550"/>
  </Actor>

  <Actor type="Gate">
    <Mover width="32" height="32" solid="true"/>
    <Door key="gate"/>
    <Render/>
    <Shape color="#b07840"/>
  </Actor>

  <Patch type="Theme"><Theme confirm="use"/></Patch>
</Actors>
