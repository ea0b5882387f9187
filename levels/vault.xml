<Level gravity="0" sort="y" background="#1a1426" ambient="#585078">
  <Spawn type="Chapter">
    <Chapter title="The Vault"
             story="The way to the ships is locked. Find the key."/>
    <Music file="music/grotto"/>
  </Spawn>

  <Key char="o" spawn="Coin"/>
  <Key char="*" spawn="Gem"/>
  <Key char="+" spawn="Heart"/>
  <Key char="k" spawn="Knives"/>
  <Key char="K" spawn="Key"/>
  <Key char="g" spawn="Guard"/>
  <Key char="z" spawn="SpikeTrap"/>
  <Key char="P" spawn="TopDownHero"/>
  <Key char="%" frame="37"/>
  <Key char=":" frame="38"/>
  <Key char="_" frame="40"/>
  <Key char="w" frame="43"/>
  <Key char="W" frame="44"/>

  <Tiles size="16" tileset="tiles/vault" decoration="true" z="-5">
    wwwwwwwwwwwwwwwwwwwwwWwwwwWWwW
    wwwwWwWwwWwwWwwwwwwwwwwwwwwWww
    wwwWwWwwwwwwwWwwwwwWwwwwwwwwww
    wWWwwwwwwwwwwwwwwwwWwwWwwwwwww
    WwwwwwwWwwwWwwwwwwwwwwwwwwwWWw
    wwwwwwwwwwwwwwwwwwwwwwWwwwwwww
    wwwwwwwwwwwwwwwwwwwwWwwwwwwwww
    wWwwwwWwwwwwwwwwwwWwwwwwwwwwWW
    wwwwWwwwwWwwwWwWWwwWwWwwwwwwww
    WwwwwwwwwwwwwWwwwWwwwwwwwwwwww
    WwwwwwwwwwWwwwwwwWwwwWwwwwwwww
    wwwWWwwwwwwwwwwwwWwwwwwwwWwwww
    wwwwwwwwwwwwWwwwwwWwWwWWwwwwww
    wwwwwwwwwWwwWwwwwwWwwwwwWwwWww
    wwwwwwwwwwwwwwwwwwwwwwwwwwwWwW
    wwWwwwWwWwwwWwwwwWwwWwwwwwwWww
  </Tiles>
  <Tiles size="16" tileset="tiles/vault" z="-3">
    ##############################
    ##############################
    #.......#%...........#..z.:*:#
    #.ooo.k.#.*...oo...g....z...:#
    #.......#...............z..K.#
    #...._..#..##....##.....z...:#
    #.......#..##....##..#..z.:*:#
    #.......z....%.......#########
    #..P....z...........%#########
    #.......z............#########
    #.......#..##....##..#########
    #_......#..##....##..........#
    #.......#....................#
    #.ooo.+.#.*...oo...g.........#
    #......%#......._....#.%...._#
    ##############################
  </Tiles>

  <Spawn type="FloorPlate" x="240" y="136"/>
  <Spawn type="Gate" x="344" y="72"/>
  <Spawn type="LockedGate" x="344" y="200"/>
  <Spawn type="Doorway" x="424" y="153"><Exit level="levels/ship.xml"/></Spawn>
  <Spawn type="Torch" x="40" y="20"/>
  <Spawn type="Torch" x="104" y="20"/>
  <Spawn type="Torch" x="184" y="20"/>
  <Spawn type="Torch" x="296" y="20"/>
  <Spawn type="Torch" x="424" y="20"/>
  <Spawn type="Torch" x="388" y="164"/>
  <Spawn type="Torch" x="456" y="164"/>
</Level>
