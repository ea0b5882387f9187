<Actors>
  <Actor type="Sign"><Notice/></Actor>
  <Actor type="Runner"><Mover width="8" height="8" vx="60"/></Actor>
  <Actor type="Crate"><Physics width="20" height="20" can_sleep="false"/></Actor>
</Actors>
