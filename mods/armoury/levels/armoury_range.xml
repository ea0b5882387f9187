<Level>
  <Spawn type="Chapter">
    <Chapter title="The Whalers’ Range" story="Just the place to try out a harpoon gun."/>
    <Music file="music/cove"/>
  </Spawn>
  <Spawn type="Sky"><Render image="backdrops/dusk"/></Spawn>
  <Spawn type="Clouds"><Render image="backdrops/clouds_dusk"/></Spawn>
  <Spawn type="Far"><Render image="backdrops/far_islands" tint="#d8a0b0"/></Spawn>
  <Spawn type="Middle"><Render image="backdrops/reefs"/></Spawn>

  <Key char="P" spawn="Hero" align="floor"/>
  <Key char="R" spawn="HarpoonRack" align="floor"/>
  <Key char="@" spawn="HarpoonTarget" align="floor"/>
  <Key char="c" spawn="Crab" align="floor"><Patrol range="20"/></Key>
  <Key char="$" spawn="Coin"/>
  <Key char="Y" spawn="Palm" align="floor" offset_x="8"/>
  <Key char="y" spawn="SmallPalm" align="floor"/>
  <Key char="b" spawn="Bush" align="floor"/>
  <Key char="," frame="33"/>
  <Key char=";" frame="34"/>
  <Key char="w" frame="43"/>

  <Tiles tileset="tiles/cove" size="16" z="-5" decoration="true">
    ..............................................................
    ..............................................................
    ..............................................................
    ..............................................................
    ....................................................wwwwww....
    ....................................................wwwwww....
    ....................................................wwwwww....
    ....................................................wwwwww....
    ..............................................................
    ........................www...................................
    ........................www...................................
    ........................www...................................
    ..............................................................
    ..............................................................
  </Tiles>
  <Tiles tileset="tiles/cove" size="16">
    ........................###.........................##########
    ........................###.........................##########
    ........................###.........................##########
    ........................###.........................##########
    ........................###...............................####
    ........................###...............$.$.$...........####
    ........................###.........$.....................####
    #.......................###...........,y..c;c.c..b,.......####
    #.......................###..........#########################
    #....................................#########################
    #....................................#########################
    #Y,P.;..R..,b...@.@.@.;.....R.,...;,.#########################
    ##############################################################
    ##############################################################
  </Tiles>

  <Spawn type="Sign" x="172" y="184">
    <Hint text="{harpoon} fires a harpoon. One goes through all three targets."/>
  </Spawn>
  <Spawn type="Portcullis" name="range_gate" x="408" y="168"/>
  <Spawn type="Sign" x="520" y="184">
    <Hint text="Too high? Fire at the cliff, and stand on the harpoon."/>
  </Spawn>
  <Spawn type="Sign" x="816" y="120">
    <Hint text="Save a few. Enough of them will crack even an admiral’s shell."/>
  </Spawn>
  <Spawn type="Doorway" name="way_out" x="888" y="104"/>
  <Spawn type="Torch" x="856" y="96"/>
</Level>
