<Actors>
  <Actor type="Clerk"><Clerk/></Actor>
  <Actor type="Guard" tags="enemy"><Mover width="16" height="16"/><Guard/></Actor>
</Actors>
