<Actors>
  <Actor type="Enemy" tags="enemy">
    <Mover width="12" height="12" layer="enemy" collides_with="none"/>
    <Swarm speed="40"/>
    <Health max="12"/>
    <Score value="1"/>
  </Actor>

  <Actor type="Nest">
    <Spawner prototype="Enemy" interval="1" max_alive="1"/>
  </Actor>

  <!-- 50 shots every sixth of a second, which fly for 100 ticks: 500 at a time. -->
  <Actor type="Hero" tags="player">
    <Turret interval="0.1666"/>
    <Ranged projectile="Bullet" count="50" spread="57.3" windup="0" duration="0" cooldown="0"/>
  </Actor>

  <Actor type="Bullet">
    <Mover width="6" height="6" collides_with="none"/>
    <Trigger detects="enemy"/>
    <Projectile speed="400" lifetime="1.666" pierce="1000000"/>
  </Actor>
</Actors>
