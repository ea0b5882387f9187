<Actors>
  <Actor type="Hero" tags="player"><Mover width="16" height="24"/><Steered/><Bag/></Actor>
  <Actor type="Walker"><Mover width="16" height="16"/><Walker/></Actor>
  <Actor type="Spark"><Mover width="4" height="4"/><Fading/></Actor>
  <Actor type="Gate"><Trigger width="60" height="40"/><Counter/></Actor>
  <Actor type="Crate"><Physics width="24" height="24"/></Actor>
  <Actor type="Box"><Bag/></Actor>
  <Actor type="Keeper"><Keeper/></Actor>
</Actors>
