<Actors>
  <Actor type="Stirrer"><Stirrer/></Actor>
  <Actor type="Crate"><Physics width="14" height="14"/></Actor>
  <Actor type="Ball"><Physics shape="circle" radius="6" elasticity="0.4" damping="1"/></Actor>
  <Actor type="Hook"><Physics shape="polygon" points="-8,-8 0,0 8,-8 8,8 -8,8"/></Actor>
  <Actor type="Shelf"><Physics body="static" width="40" height="6"/></Actor>
  <Actor type="Paddle"><Physics body="kinematic" width="40" height="6"/></Actor>
  <Actor type="Walker"><Mover width="14" height="20"/></Actor>
  <Actor type="Lift"><Mover width="48" height="8" solid="true" gravity_scale="0"/></Actor>
</Actors>
