<Actors>
  <Actor type="Walker">
    <Mover width="20" height="28"/>
    <Health max="1000"/>
    <Patrol speed="120"/>
  </Actor>
  <Actor type="Spike">
    <Trigger width="16" height="16"/>
    <Hazard/>
  </Actor>
</Actors>
