<Actors>
  <Actor type="Hero" tags="player">
    <Mover width="12" height="12"/>
    <TopDownController knockback="0"/>
    <Melee action="attack"/>
    <Health max="3"/>
    <Lives count="2" delay="0.5"/>
    <CameraFollow/>
    <Rumble/>
    <Shape color="#5fcde4"/>
  </Actor>

  <Actor type="Field"><Field/></Actor>
</Actors>
