<Level>
  <Tiles size="32">
    #..............#
    #..............#
    #....==....H...#
    #..........H./##
    ################
  </Tiles>
  <Spawn type="Hero" name="hero" x="80" y="100"/>
  <Spawn type="Walker" name="chief" x="200" y="100"><Walker speed="90"/></Spawn>
  <Spawn type="Walker" x="300" y="100"/>
  <Spawn type="Gate" name="gate" x="150" y="110"/>
  <Actor type="Sign"><Position x="48" y="48"/><Bag/></Actor>
</Level>
