<Level>
  <Tiles size="32">
    ....
    ####
  </Tiles>
  <Spawn type="Plain" name="door" x="100" y="20"/>
</Level>
