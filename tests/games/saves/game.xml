<Game id="saves" title="Saves" start="levels/yard.xml">
  <Action name="save" keys="F5"/>
  <Action name="load" keys="F9"/>
  <Global type="Keeper"/>
</Game>
