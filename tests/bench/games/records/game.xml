<Game id="bench-records" title="Idle records" gravity="0">
  <Global type="Archivist"/>
</Game>
