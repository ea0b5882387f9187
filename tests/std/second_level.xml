<Level gravity="0">
  <Actor type="Marker" name="door"><Position x="40" y="50"/></Actor>
</Level>
