<Actors>
  <Actor type="Gun"><Gun/></Actor>
  <Actor type="Bullet">
    <Mover width="6" height="6" collides_with="none"/>
    <Bullet/>
  </Actor>
  <Actor type="Target">
    <Trigger width="32" height="32"/>
    <Target/>
  </Actor>
</Actors>
