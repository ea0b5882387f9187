<Level>
  <Spawn type="Chapter">
    <Chapter title="The Flagship"
             story="His shell turns any blade. Strike while he is dazed!"/>
    <Music file="music/admiral"/>
  </Spawn>
  <Spawn type="Sky"><Render image="backdrops/night"/></Spawn>
  <Spawn type="Clouds"><Render image="backdrops/clouds_night"/></Spawn>
  <Spawn type="Far"><Render image="backdrops/fleet" tint="#506098"/></Spawn>
  <Actor type="Weather"><Render z="20"/><Storm/></Actor>

  <Key char="P" spawn="Hero" align="floor"><CameraFollow remove="true"/></Key>
  <Key char="M" spawn="Mast" align="floor" offset_x="-8"/>
  <Key char="r" frame="48"/>
  <Key char="-" frame="49" collision="solid"/>
  <Key char="0" frame="50" collision="solid"/>

  <Tiles size="16" tileset="tiles/ship" decoration="true" z="-5">
    ........................
    ........................
    ........................
    ........................
    ........................
    ........................
    ........................
    ........................
    ........................
    ........................
    .rrrrrrrrrrrrrrrrrrrrrr.
    ........................
    ........................
    ........................
  </Tiles>
  <Tiles size="16" tileset="tiles/ship">
    #......................#
    #......................#
    #......................#
    #......................#
    #......................#
    #......................#
    #......................#
    #......................#
    #......................#
    #......................#
    #....P......M..........#
    ########################
    ########################
    --0---0---0---0---0---0-
  </Tiles>

  <Spawn type="Admiral" name="admiral" x="296" y="176" align="floor"/>
  <Spawn type="Pearl" name="pearl" x="192" y="12"/>
  <Spawn type="Perch" x="38" y="132"/>
  <Spawn type="Perch" x="346" y="132"/>
</Level>
