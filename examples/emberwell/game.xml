<Game id="emberwell" title="Emberwell" start="levels/title.xml" width="384" height="216"
      gravity="0" background="#1a1426" players="2" version="1.0" icon="items#ember">
  <Action name="left" keys="A Left" buttons="dpleft leftx-"/>
  <Action name="right" keys="D Right" buttons="dpright leftx+"/>
  <Action name="up" keys="W Up" buttons="dpup lefty-"/>
  <Action name="down" keys="S Down" buttons="dpdown lefty+"/>
  <Action name="attack" keys="Space X" buttons="x"/>
  <Action name="cast" keys="F C" buttons="b"/>
  <Action name="use" keys="E Z" buttons="a"/>
  <Action name="drink" keys="Q" buttons="rightshoulder"/>
  <Action name="bag" keys="R I" buttons="y"/>

  <!-- A second player takes a pad of their own, or the right side of the keyboard. -->
  <Action name="join" player="2" keys="RightShift"/>
  <Action name="left" player="2" keys="Left"/>
  <Action name="right" player="2" keys="Right"/>
  <Action name="up" player="2" keys="Up"/>
  <Action name="down" player="2" keys="Down"/>
  <Action name="attack" player="2" keys="M"/>
  <Action name="cast" player="2" keys="N"/>
  <Action name="use" player="2" keys="K"/>
  <Action name="drink" player="2" keys="J"/>
  <Action name="bag" player="2" keys="L"/>

  <Global type="Theme"/>
  <Global type="Hud"/>
  <Global type="PauseScreen"/>
  <Global type="Party"/>
  <Global type="Narrator"/>
</Game>
