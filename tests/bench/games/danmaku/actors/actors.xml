<Actors>
  <Actor type="Spinner"><Render image="crab"/><Spinner/></Actor>
  <Actor type="Bullet">
    <Render image="gradient"/>
    <Mover width="4" height="4" layer="bullet" collides_with="none"/>
    <Lifetime seconds="3"/>
  </Actor>
  <Actor type="Ship">
    <Render image="crab"/>
    <Trigger type="circle" radius="8" detects="bullet"/>
    <Ship/>
  </Actor>
</Actors>
