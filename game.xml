<Game id="saltpaw" title="Saltpaw" start="levels/title.xml" width="384" height="216" gravity="900"
      mods="off" version="1.0" icon="interface/life">
  <Action name="jump" keys="Space Z" buttons="a"/>
  <Action name="attack" keys="X J" buttons="x"/>
  <Action name="throw" keys="C K" buttons="b"/>
  <Action name="pause" keys="Escape P" buttons="start"/>
  <Action name="quick_save" keys="F5" buttons="leftshoulder"/>
  <Action name="quick_load" keys="F9" buttons="back"/>
  <!-- These cannot be remapped, so that the menus always work. -->
  <Action name="menu_up" keys="Up W" buttons="dpup lefty-"/>
  <Action name="menu_down" keys="Down S" buttons="dpdown lefty+"/>
  <Action name="menu_left" keys="Left A" buttons="dpleft leftx-"/>
  <Action name="menu_right" keys="Right D" buttons="dpright leftx+"/>
  <Action name="confirm" keys="Return Space Z" buttons="a"/>
  <Action name="cancel" keys="Escape Backspace X" buttons="b"/>

  <Global type="GameHud"/>
  <Global type="Stagehand"/>
  <Global type="PauseScreen"/>
  <Global type="Campaign"/>
</Game>
