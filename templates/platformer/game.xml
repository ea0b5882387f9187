<Game id="__id__" title="__title__" start="levels/one.xml" width="640" height="360">
  <Global type="Hud"/>
  <Global type="PauseScreen"/>
  <Global type="Campaign"/>
</Game>
