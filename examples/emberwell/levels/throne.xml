<Level sort="y" ambient="#443860">
  <Spawn type="Place"><Place title="The Hollow Throne"/></Spawn>
  <Spawn type="Ground"><Render image="depths/halls_floor"/></Spawn>
  <Key char="i" spawn="Brazier"/>
  <Key char="o" spawn="Pot"/>
  <Tiles size="16" tileset="depths/halls_walls" z="-10">
    ############################
    ############################
    ####....................####
    ####.i.....i....i.....i.####
    ##oo.....................o##
    ##........................##
    ##.....##..........##.....##
    ##.....##..........##.....##
    ##........................##
    ##........................##
    ##........................##
    ##........................##
    ##.....##..........##.....##
    ##.....##..........##.....##
    ##........................##
    ##o.....................oo##
    ####.i................i.####
    ####....................####
    ############################
    ############################
  </Tiles>
  <Actor type="Carpet" x="224" y="168"><Render image="depths/carpet" z="-20"/></Actor>
  <Actor type="Throne" x="224" y="60">
    <Mover width="30" height="16" solid="true"/>
    <Render image="depths/throne" offset_y="-16" glow="0.3"/>
  </Actor>
  <Spawn type="HollowKing" name="king" x="224" y="104"/>
  <Spawn type="Hero" x="224" y="146"/>
</Level>
