<Actors>
  <Actor type="Planet"><Orbit/></Actor>
  <Actor type="Crate"><Physics width="14" height="14" damping="0.1"/></Actor>
  <Actor type="Ball"><Physics shape="circle" radius="6" elasticity="0.4"/></Actor>
  <Actor type="Hook"><Physics shape="polygon" points="-8,-8 0,0 8,-8 8,8 -8,8"/></Actor>
  <Actor type="Walker"><Mover width="14" height="20"/><Trigger/><Wander/></Actor>
  <Actor type="Source"><Source/></Actor>
</Actors>
