<Level gravity="900" sort="y" background="#123">
  <Key char="t" spawn="Thing" align="floor" offset_x="2" name="k"><Health max="2"/></Key>
  <Key char="f" frame="30" collision="one_way"/>
  <Tiles size="4" decoration="true" parallax_x="0.5" z="-1" tint="#888">#=H^/\f</Tiles>
  <Tiles size="8" tileset="set">
    #.t.H../\f
    ###=H^####
  </Tiles>
  <Spawn type="Thing" name="one" x="20" y="-3" tags="c" align="floor"/>
  <Actor type="Own" parent="ThingHeir" x="4"><Render frame="2"/></Actor>
</Level>
