<Level gravity="400">
  <Tiles size="32">
    #......#
    #......#
    ########
  </Tiles>
  <Spawn type="Crate" x="100" y="20"/>
  <Spawn type="Crate" x="104" y="-20"/>
</Level>
