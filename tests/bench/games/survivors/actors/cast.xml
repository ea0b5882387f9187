<Actors>
  <Actor type="Enemy" tags="enemy">
    <Mover width="12" height="12" layer="enemy" collides_with="none"/>
    <Enemy/>
  </Actor>

  <Actor type="Bullet"><Bullet/></Actor>
</Actors>
