<Game id="physics" title="Awkward physics" start="levels/map.xml">
  <Global type="Director"/>
</Game>
