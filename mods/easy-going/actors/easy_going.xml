<!-- A whole mod with no script: each patch changes a prototype, and those that inherit from it. -->
<Actors>
  <Patch type="Fox">
    <Health max="8" invulnerability="2"/>
    <Lives count="9"/>
    <Ammo start="15"/>
  </Patch>
  <Patch type="Heart"><Pickup health="4"/></Patch>

  <Patch type="Crab"><Patrol speed="20"/></Patch>
  <Patch type="Bat"><Chase speed="34"/></Patch>
  <Patch type="Skeleton"><Health max="2"/><Attacker interval="2.2"/></Patch>
  <Patch type="Rat"><Attacker interval="3.2"/></Patch>
  <Patch type="Cannon"><Turret interval="3.6"/></Patch>

  <Patch level="levels/cove.xml"><Spawn type="Heart" x="920" y="200"/></Patch>
</Actors>
