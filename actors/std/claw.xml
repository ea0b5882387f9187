<!-- Stand-ins for the cast of a WWD level, at Claw's scale: a tile is 64 pixels.
     assets/std/claw.xml says which object becomes which. -->
<Actors>
  <Actor type="ClawPlayer" tags="player">
    <Mover width="36" height="96" step_height="12" layer="player"/>
    <Controller speed="300" jump_height="180" climb_speed="200" max_fall_speed="1000" knockback="260"/>
    <Melee action="attack" reach="80"/>
    <Health max="5" invulnerability="1"/>
    <Lives count="6"/>
    <Ammo/>
    <PowerUps/>
    <FallLimit/>
    <CameraFollow view_height="640" look_ahead="64" dead_zone_y="48"/>
    <Render image="std/claw/player" offset_y="-3" z="4000"/>
    <Animation>
      <Clip name="idle"/>
      <Clip name="attack" image="std/claw/player_attack" fps="4" loop="false"
            on="attack attack_air attack_duck"/>
    </Animation>
    <HitFlash/>
  </Actor>

  <Actor type="GruntzPlayer" tags="player">
    <Mover width="20" height="20" layer="player"/>
    <TopDownController speed="150"/>
    <Health max="5" invulnerability="1"/>
    <Lives/>
    <CameraFollow view_height="480"/>
    <Render image="std/claw/walker" z="4000"/>
    <HitFlash/>
  </Actor>

  <!-- It shows only where the game supplies its image. -->
  <Actor type="ClawScenery"><Render z="500"/></Actor>

  <Actor type="ClawItem"><Trigger detects="player"/><Pickup/><Render z="1000"/></Actor>
  <Actor type="ClawCoin" parent="ClawItem" tags="treasure">
    <Pickup score_value="100"/><Render image="std/claw/coin"/>
  </Actor>
  <Actor type="ClawTreasure" parent="ClawItem" tags="treasure">
    <Pickup score_value="500"/><Render image="std/claw/treasure" tint="#ffd75e"/>
  </Actor>
  <Actor type="ClawHealth" parent="ClawItem">
    <Pickup health="1"/><Render image="std/claw/health"/>
  </Actor>
  <Actor type="ClawAmmo" parent="ClawItem"><Pickup ammo="10"/><Render image="std/claw/ammo"/></Actor>
  <Actor type="ClawExtraLife" parent="ClawItem">
    <Pickup lives="1"/><Render image="std/claw/power" tint="#f06a7d"/>
  </Actor>
  <Actor type="ClawCatnip" parent="ClawItem">
    <Pickup power_up="jump" duration="15"/><Render image="std/claw/power" tint="#7fe06a"/>
  </Actor>
  <Actor type="ClawShield" parent="ClawItem">
    <Pickup power_up="invincible" duration="30"/><Render image="std/claw/power" tint="#7fd0f0"/>
  </Actor>
  <Actor type="ClawSword" parent="ClawItem">
    <Pickup power_up="strength" duration="30" factor="3"/>
    <Render image="std/claw/power" tint="#ffa53d"/>
  </Actor>

  <Actor type="ClawDroppedCoin" parent="ClawCoin"><Mover layer="loot"/><Bounce/></Actor>
  <Actor type="ClawDroppedTreasure" parent="ClawTreasure"><Mover layer="loot"/><Bounce/></Actor>
  <Actor type="ClawDroppedHealth" parent="ClawHealth"><Mover layer="loot"/><Bounce/></Actor>
  <Actor type="ClawDroppedAmmo" parent="ClawAmmo"><Mover layer="loot"/><Bounce/></Actor>

  <Actor type="ClawCrate">
    <Mover width="56" height="50" gravity_scale="0" collides_with="none"/>
    <Destructible/>
    <Loot items="ClawDroppedCoin" scatter="320"/>
    <Render image="std/claw/crate" z="900"/>
  </Actor>
  <Actor type="ClawKeg">
    <Mover width="44" height="54"/>
    <PowderKeg radius="96" damage="2" fuse="0.8" effect="ClawBlast"/>
    <Render image="std/claw/keg" z="900"/>
    <Tween><Track on="ignited" property="flash" from="0" to="1" seconds="0.8"/></Tween>
  </Actor>
  <Actor type="ClawBlast">
    <Lifetime seconds="0.3"/>
    <Render image="std/claw/blast" z="4500"/>
    <Tween><Track property="alpha" from="1" to="0" seconds="0.3"/></Tween>
  </Actor>

  <Actor type="ClawPlatform">
    <Mover width="64" height="24" one_way="true" gravity_scale="0" collides_with="none"/>
    <Render image="std/claw/platform" z="2000"/>
  </Actor>
  <Actor type="ClawElevator" parent="ClawPlatform">
    <Mover width="112"/>
    <Kinematic speed="125" mode="loop"/>
    <Render image="std/claw/elevator"/>
  </Actor>
  <!-- A rope is placed by its top. This seat swings where its end would. -->
  <Actor type="ClawSwing" parent="ClawElevator">
    <Kinematic path="-150,90 -80,135 0,150 80,135 150,90" from_start="false" mode="ping_pong"
               speed="200"/>
  </Actor>
  <Actor type="ClawTogglePeg" parent="ClawPlatform"><TimedPlatform/><Render tint="#c49bf5"/></Actor>
  <Actor type="ClawCrumblingPeg" parent="ClawPlatform">
    <CrumblingPlatform/><Render tint="#d9a05b"/>
  </Actor>
  <Actor type="ClawConveyor" parent="ClawPlatform">
    <Conveyor speed="125"/><Render image="std/claw/conveyor"/>
  </Actor>
  <Actor type="ClawSpring" parent="ClawPlatform">
    <Mover height="40"/><Spring height="450"/><Render image="std/claw/spring"/>
  </Actor>

  <Actor type="ClawSpikes">
    <Trigger width="52" height="40" detects="player"/>
    <Hazard/>
    <Cycle/>
    <Render image="std/claw/spikes" z="2500"/>
    <Tween>
      <Track on="activate" property="alpha" to="1" seconds="0.05"/>
      <Track on="deactivate" property="alpha" to="0.15" seconds="0.1"/>
    </Tween>
  </Actor>

  <Actor type="ClawCheckpoint">
    <Trigger detects="player"/>
    <Checkpoint/>
    <Render image="std/claw/flag" tint="#7fe06a" alpha="0.6" z="900"/>
    <Tween><Track on="reached" property="alpha" to="1" seconds="0.2"/></Tween>
  </Actor>
  <Actor type="ClawWarp">
    <Trigger detects="player"/><Teleport/><Render image="std/claw/warp" z="1000"/>
  </Actor>
  <!-- Patch in an Exit `level` to go on to another. -->
  <Actor type="ClawGoal">
    <Trigger detects="player"/>
    <Exit/>
    <Render image="std/claw/flag" tint="#ffd75e" z="1000"/>
    <Label text="The end" scale="2" offset_y="-80"/>
  </Actor>

  <Actor type="ClawBullet">
    <Mover width="12" height="12"/>
    <Trigger/>
    <Projectile speed="450" lifetime="2"/>
    <Render z="3500"/>
    <Shape color="#ffd75e" round="true"/>
  </Actor>
  <Actor type="ClawCannonball" parent="ClawBullet">
    <Mover width="24" height="24"/><Shape color="#aab4c8"/>
  </Actor>
  <Actor type="ClawBomb" parent="ClawBullet">
    <Mover width="18" height="18"/><Projectile motion="arc" speed="300"/><Shape color="#f06a3d"/>
  </Actor>
  <Actor type="ClawCannon">
    <Ranged projectile="ClawCannonball" offset_x="40" offset_y="-6"/>
    <Turret interval="3" range="800"/>
    <Render image="std/claw/cannon" tint="#aab4c8" z="2500"/>
  </Actor>

  <Actor type="ClawFoe" tags="enemy">
    <Mover layer="enemy"/>
    <Trigger detects="player"/>
    <Hazard/>
    <Health max="1"/>
    <Score value="100"/>
    <Loot scatter="320"/>
    <Render z="3000"/>
    <HitFlash/>
  </Actor>
  <Actor type="ClawEnemy" parent="ClawFoe">
    <Mover width="44" height="92" step_height="12"/>
    <Patrol speed="80" range="160" pause="0.6"/>
    <Health max="2"/>
    <Stagger knockback="200"/>
    <Score value="500"/>
    <Render image="std/claw/enemy" tint="#f0705d"/>
  </Actor>
  <Actor type="ClawShooter" parent="ClawEnemy">
    <Sight range="480" height="64"/>
    <Attacker ranged_range="480" interval="2" reaction="0.5"/>
    <Ranged projectile="ClawBullet" windup="0.4" duration="0.7" offset_y="-28"/>
    <Render tint="#c48bf5"/>
  </Actor>
  <Actor type="ClawCritter" parent="ClawFoe">
    <Mover width="48" height="32" step_height="12"/>
    <Patrol speed="70" range="160"/>
    <Stompable bounce_height="120"/>
    <Render image="std/claw/critter" tint="#e09a7f"/>
  </Actor>
  <Actor type="ClawBomber" parent="ClawCritter">
    <Sight range="320" height="96"/>
    <Attacker ranged_range="320" interval="2.5" reaction="0.5"/>
    <Ranged projectile="ClawBomb" aim="true" windup="0.4" duration="0.7"/>
  </Actor>
  <Actor type="ClawCannonCrew" parent="ClawFoe">
    <Mover width="60" height="44"/>
    <Ranged projectile="ClawCannonball" offset_y="-6"/>
    <Turret interval="3" range="800"/>
    <Render image="std/claw/cannon" tint="#e09a7f"/>
  </Actor>
  <Actor type="ClawFlyer" parent="ClawFoe">
    <Mover width="52" height="28"/>
    <Kinematic speed="110" mode="loop"/>
    <Render image="std/claw/flyer"/>
  </Actor>
</Actors>
