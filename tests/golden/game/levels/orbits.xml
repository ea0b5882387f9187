<Level>
  <Spawn type="Source"><Source types="Planet"/></Spawn>
</Level>
