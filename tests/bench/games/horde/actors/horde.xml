<Actors>
  <Actor type="Walker">
    <Mover width="20" height="28"/>
    <Walker/>
  </Actor>
  <Actor type="Spike">
    <Trigger width="16" height="16"/>
    <Spike/>
  </Actor>
</Actors>
