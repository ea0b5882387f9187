<Actors>
  <Actor type="Gun"><Gun/></Actor>
  <Actor type="Bullet">
    <Mover collides_with="none"/>
    <Trigger type="circle" radius="3" detects="target"/>
    <Bullet/>
  </Actor>
  <Actor type="Target"><Mover width="32" height="32" layer="target"/></Actor>
</Actors>
