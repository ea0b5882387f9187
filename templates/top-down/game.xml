<Game id="__id__" title="__title__" start="levels/one.xml" width="640" height="360" gravity="0">
  <Action name="use" keys="E Z" buttons="a"/>
  <Action name="attack" keys="Space X" buttons="x"/>
  <Global type="Theme"/>
  <Global type="Hud"/>
  <Global type="PauseScreen"/>
  <Global type="Campaign"/>
</Game>
