<Level>
  <Spawn type="Hero" name="hero" x="900" y="40"/>
</Level>
