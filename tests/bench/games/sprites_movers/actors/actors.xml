<Actor type="Sprite">
  <Render image="gradient"/>
  <Mover collides_with="none"/>
</Actor>
