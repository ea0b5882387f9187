<!-- The few prototypes that every game has. Inherit from one, or define your own of its name. -->
<Actors>
  <Actor type="Player" tags="player">
    <Mover width="20" height="28"/>
    <Controller/>
    <Health max="5" invulnerability="1"/>
    <Lives/>
    <FallLimit/>
    <PowerUps/>
    <CameraFollow/>
    <Render z="10"/>
    <Shape color="#5fcde4"/>
    <HitFlash/>
  </Actor>

  <Actor type="Shot">
    <Mover width="6" height="6"/>
    <Trigger/>
    <Projectile/>
    <Render z="10"/>
    <Shape color="#ffd75e" round="true"/>
  </Actor>

  <Actor type="Hud" tags="ui">
    <Hud/>
  </Actor>

  <Actor type="Party">
    <Party/>
  </Actor>

  <Actor type="Campaign">
    <Campaign/>
  </Actor>

  <Actor type="ParticleCloud">
    <Render z="20"/>
    <ParticleCloud/>
  </Actor>
</Actors>
