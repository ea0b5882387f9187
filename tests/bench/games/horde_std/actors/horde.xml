<Actors>
  <Actor type="Walker">
    <Mover width="20" height="28"/>
    <Health max="1000"/>
    <Patrol speed="120" min_x="52" max_x="3148"/> <!-- the peers turn 20 pixels from a wall -->
  </Actor>
  <Actor type="Spike">
    <Trigger width="16" height="16"/>
    <Hazard/>
  </Actor>
</Actors>
