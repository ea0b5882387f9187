<Mod id="__id__" version="0.1.0" title="__title__" description="Adds a hopping enemy.">
  <!-- <Depends id="another-mod" min="1.0"/> -->
  <Global type="__Name__Visits"/>
</Mod>
