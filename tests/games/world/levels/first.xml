<Level>
  <Spawn type="Hero" x="10" y="10" tags="brave"><Counter step="5"/><Render z="7"/><Health max="4"/></Spawn>
  <Spawn type="Dot" x="1" y="1"/>
</Level>
