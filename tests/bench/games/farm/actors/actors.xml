<Actor type="Farmer">
  <Render image="crab"/>
  <Animation/>
  <Mover width="12" height="8" collides_with="tiles"/>
  <Farmer/>
</Actor>
