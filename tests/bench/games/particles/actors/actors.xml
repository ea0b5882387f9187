<Actor type="Fire">
  <Particles interval="0.25"><Burst count="62" life="1" size="3" color="#ffaa33"/></Particles>
</Actor>
