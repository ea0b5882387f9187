<!-- What the objects in a WWD level become. A game or a mod replaces this file with its own;
     the manual's page on levels describes it. The prototypes are in actors/std/claw.xml. -->
<Claw>
  <Levels name="Gruntz*" player="GruntzPlayer" gravity="0" background="#27402f">
    <Logic name="*Candy* *Sound" spawn="ClawScenery"/>
    <Logic name="InGameIcon" image="*_HEALTH*" spawn="ClawHealth"/>
    <Logic name="InGameIcon" image="*_COIN" spawn="ClawCoin"/>
    <Logic name="InGameIcon" spawn="ClawTreasure"/>
  </Levels>

  <Levels player="ClawPlayer" gravity="1600" background="#1a1f33">
    <Logic name="*Candy AniCycle DoNothing* *Sound *SoundTrigger" spawn="ClawScenery"/>

    <!-- Pickups. The image set says which. -->
    <Logic name="*Powerup" image="*_COINS" spawn="ClawCoin"/>
    <Logic name="*Powerup" image="*_GOLDBARS" spawn="ClawTreasure"/>
    <Logic name="*Powerup" image="*_RINGS_*" spawn="ClawTreasure">
      <Pickup score_value="1500"/><Render tint="#f0907d"/>
    </Logic>
    <Logic name="*Powerup" image="*_CHALICES_* *_NECKLACE" spawn="ClawTreasure">
      <Pickup score_value="2500"/><Render tint="#9be07f"/>
    </Logic>
    <Logic name="*Powerup" image="*_CROSSES_*" spawn="ClawTreasure">
      <Pickup score_value="5000"/><Render tint="#7fd0f0"/>
    </Logic>
    <Logic name="*Powerup" image="*_SCEPTERS_*" spawn="ClawTreasure">
      <Pickup score_value="7500"/><Render tint="#8f9bf5"/>
    </Logic>
    <Logic name="*Powerup" image="*_GECKOS_*" spawn="ClawTreasure">
      <Pickup score_value="10000"/><Render tint="#5fe0c0"/>
    </Logic>
    <Logic name="*Powerup" image="*_CROWNS_*" spawn="ClawTreasure">
      <Pickup score_value="15000"/><Render tint="#e08ff5"/>
    </Logic>
    <Logic name="*Powerup" image="*_JEWELEDSKULL_*" spawn="ClawTreasure">
      <Pickup score_value="25000"/><Render tint="white"/>
    </Logic>
    <Logic name="*Powerup" image="*WARP" spawn="ClawWarp"><Teleport x="$speed_x" y="$speed_y"/></Logic>
    <Logic name="*Powerup" image="*_EXTRALIFE" spawn="ClawExtraLife"/>
    <Logic name="*Powerup" image="*_CATNIPS_*" spawn="ClawCatnip">
      <Pickup duration="$smarts/1000"/>
    </Logic>
    <Logic name="*Powerup" image="*_INVULNERABLE *_GHOST" spawn="ClawShield">
      <Pickup duration="$smarts/1000"/>
    </Logic>
    <Logic name="*Powerup" image="*SWORD" spawn="ClawSword"><Pickup duration="$smarts/1000"/></Logic>
    <Logic name="TreasurePowerup GlitterlessPowerup" spawn="ClawTreasure"/>
    <Logic name="HealthPowerup" spawn="ClawHealth"/>
    <Logic name="AmmoPowerup MagicPowerup" spawn="ClawAmmo"/>
    <!-- A curse is only for games of several players. -->
    <Logic name="CursePowerup" spawn="ClawScenery"/>
    <Logic name="EndOfLevelPowerup" spawn="ClawGoal"/>

    <Logic name="*Crate* *Statue*" spawn="ClawCrate"><Loot items="$loot"/></Logic>
    <Logic name="PowderKeg" spawn="ClawKeg"/>
    <Drop code="19" to="21" spawn="ClawDroppedAmmo"/>
    <Drop code="24" to="27" spawn="ClawDroppedHealth"/>
    <Drop code="28" to="30" spawn="ClawDroppedAmmo"/>
    <Drop code="33" spawn="ClawDroppedCoin"/>
    <Drop code="1" to="99" spawn="ClawDroppedTreasure"/>

    <Logic name="PathElevator" spawn="ClawElevator">
      <Kinematic path="$steps" speed="$speed"/>
    </Logic>
    <Logic name="OneWayTrigger*Elevator" spawn="ClawElevator">
      <Kinematic path="$one_way" speed="$speed_x|$speed_y" mode="once" ride="start"/>
    </Logic>
    <Logic name="OneWayStart*Elevator" spawn="ClawElevator">
      <Kinematic path="$one_way" speed="$speed_x|$speed_y" mode="once" ride="hold"/>
    </Logic>
    <Logic name="OneWay*Elevator" spawn="ClawElevator">
      <Kinematic path="$one_way" speed="$speed_x|$speed_y" mode="once"/>
    </Logic>
    <Logic name="*Trigger*Elevator" spawn="ClawElevator">
      <Kinematic path="$round_trip" speed="$speed_x|$speed_y" ride="start"/>
    </Logic>
    <Logic name="*Start*Elevator" spawn="ClawElevator">
      <Kinematic path="$round_trip" speed="$speed_x|$speed_y" ride="hold"/>
    </Logic>
    <Logic name="*Stop*Elevator" spawn="ClawElevator">
      <Kinematic path="$round_trip" speed="$speed_x|$speed_y" ride="stop"/>
    </Logic>
    <Logic name="*Elevator" spawn="ClawElevator">
      <Kinematic path="$round_trip" speed="$speed_x|$speed_y"/>
    </Logic>

    <!-- Each number in the name starts a quarter of the cycle later. -->
    <Logic name="TogglePeg" spawn="ClawTogglePeg">
      <TimedPlatform delay="$speed/1000" on_time="$speed_x/1000" off_time="$speed_y/1000"/>
    </Logic>
    <Logic name="TogglePeg2" spawn="ClawTogglePeg">
      <TimedPlatform delay="$speed/1000|0.75" on_time="$speed_x/1000" off_time="$speed_y/1000"/>
    </Logic>
    <Logic name="TogglePeg3" spawn="ClawTogglePeg">
      <TimedPlatform delay="$speed/1000|1.5" on_time="$speed_x/1000" off_time="$speed_y/1000"/>
    </Logic>
    <Logic name="TogglePeg4" spawn="ClawTogglePeg">
      <TimedPlatform delay="$speed/1000|2.25" on_time="$speed_x/1000" off_time="$speed_y/1000"/>
    </Logic>
    <Logic name="FloorSpike SawBlade" spawn="ClawSpikes">
      <Cycle delay="$speed/1000" on_time="$speed_x/1000" off_time="$speed_y/1000"/>
    </Logic>
    <Logic name="FloorSpike2 SawBlade2" spawn="ClawSpikes">
      <Cycle delay="$speed/1000|0.75" on_time="$speed_x/1000" off_time="$speed_y/1000"/>
    </Logic>
    <Logic name="FloorSpike3 SawBlade3" spawn="ClawSpikes">
      <Cycle delay="$speed/1000|1.5" on_time="$speed_x/1000" off_time="$speed_y/1000"/>
    </Logic>
    <Logic name="FloorSpike4 SawBlade4" spawn="ClawSpikes">
      <Cycle delay="$speed/1000|2.25" on_time="$speed_x/1000" off_time="$speed_y/1000"/>
    </Logic>
    <Logic name="SteppingStone*" spawn="ClawTogglePeg"/>
    <Logic name="GooVent Laser LavaGeyser" spawn="ClawSpikes"/>
    <Logic name="BreakPlank CrumblingPegNoRespawn" spawn="ClawCrumblingPeg">
      <CrumblingPlatform respawn="0"/>
    </Logic>
    <Logic name="CrumblingPeg*" spawn="ClawCrumblingPeg"/>
    <Logic name="SpringBoard GroundBlower WaterRock" spawn="ClawSpring"><Spring height="$max_y"/></Logic>
    <Logic name="ConveyorBelt" spawn="ClawConveyor"><Conveyor speed="$signed_speed"/></Logic>
    <Logic name="*Checkpoint" spawn="ClawCheckpoint"/>

    <Logic name="AniRope" spawn="ClawSwing"/>
    <Logic name="TowerCannonLeft" spawn="ClawCannon"><Position facing="-1"/></Logic>
    <Logic name="TowerCannonRight SkullCannon" spawn="ClawCannon"/>

    <Logic name="PunkRat" spawn="ClawCannonCrew"><Loot items="$loot"/></Logic>
    <Logic name="Rat" spawn="ClawBomber">
      <Patrol min_x="$min_x" max_x="$max_x"/><Loot items="$loot"/>
    </Logic>
    <Logic name="HermitCrab Chameleon" spawn="ClawCritter">
      <Patrol min_x="$min_x" max_x="$max_x"/><Loot items="$loot"/>
    </Logic>
    <Logic name="Seagull Fish" spawn="ClawFlyer">
      <Kinematic path="$round_trip"/><Loot items="$loot"/>
    </Logic>
    <Logic name="Soldier RobberThief RedTailPirate PegLeg Mercat Siren" spawn="ClawShooter">
      <Patrol min_x="$min_x" max_x="$max_x"/><Loot items="$loot"/>
    </Logic>
    <Logic name="Officer CutThroat TownGuard? BearSailor CrazyHook TigerGuard" spawn="ClawEnemy">
      <Patrol min_x="$min_x" max_x="$max_x"/><Loot items="$loot"/>
    </Logic>
  </Levels>
</Claw>
