<!-- Patch it to change how the screen is covered between levels. -->
<Actors>
  <Actor type="Transition" tags="ui">
    <Render z="1000"/> <!-- over the HUD and the menus -->
    <Transition/>
  </Actor>
</Actors>
