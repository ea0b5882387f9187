<Actors>
  <Actor type="Director"><Director/></Actor>
  <Actor type="Walker"><Mover width="20" height="28" layer="enemy"/><Bouncer/></Actor>
  <Actor type="Biter" parent="Walker"><Trigger detects="player"/></Actor>
  <Actor type="Coin"><Trigger width="16" height="16"/></Actor>
  <Actor type="Block"><Mover width="24" height="24" solid="true"/></Actor>
  <Actor type="Lift">
    <Mover width="48" height="8" solid="true" gravity_scale="0" collides_with="none"/>
  </Actor>
  <Actor type="Crate"><Physics width="24" height="24"/></Actor>
  <Actor type="Gate"><Mover width="4" height="32"/><Door/></Actor>
  <Actor type="Follower"><Mover width="20" height="20"/><PathFollower/></Actor>
</Actors>
