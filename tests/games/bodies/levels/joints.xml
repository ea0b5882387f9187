<Level>
  <Tiles size="32">####</Tiles>
  <Spawn type="Crate" name="bottom" x="40" y="-7"/>
  <Spawn type="Crate" name="top" x="42" y="-21"/>
  <Spawn type="Shelf" name="shelf" x="200" y="0"/>
  <Spawn type="Crate" name="perched" x="200" y="-10"/>
  <Spawn type="Hook" name="weld" x="240" y="0"><Physics><Joint type="weld" to="shelf"/></Physics></Spawn>
  <Spawn type="Crate" name="pivot" x="340" y="0"><Physics><Joint type="pivot" x="-40"/></Physics></Spawn>
  <Spawn type="Crate" name="rod" x="440" y="0"><Physics><Joint type="rod" to_x="-40"/></Physics></Spawn>
  <Spawn type="Crate" name="rope" x="540" y="0"><Physics><Joint type="rope" to_x="-40"/></Physics></Spawn>
  <Spawn type="Ball" name="spring" x="640" y="0"><Physics><Joint type="spring" to_y="-40"/></Physics></Spawn>
</Level>
