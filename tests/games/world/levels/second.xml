<Level gravity="100">
  <Spawn type="Hero" x="50" y="60"/>
  <Actor type="Door" name="door"><Position x="200" y="300"/></Actor>
</Level>
