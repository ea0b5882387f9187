<Actors>
  <Actor type="Enemy">
    <Mover width="10" height="10"/>
    <Swarm speed="60"/>
  </Actor>

  <!-- It runs up and down its corridor, so the way to it is found again and again. -->
  <Actor type="Target" tags="player">
    <Mover width="10" height="10"/>
    <Patrol speed="120"/>
  </Actor>

  <Actor type="Gate">
    <Mover width="16" height="64" solid="true"/>
    <Door/>
    <Cycle on_time="2" off_time="2"/>
  </Actor>
</Actors>
