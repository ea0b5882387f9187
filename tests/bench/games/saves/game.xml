<Game id="bench-saves" title="Saves" gravity="0">
  <Global type="Clerk"/>
</Game>
