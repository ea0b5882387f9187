<Actors>
  <!-- Red, green, blue and clear quarters, then a yellow frame. -->
  <Actor type="Flag"><Render image="flag"/></Actor>
  <Actor type="Runner"><Render image="dot"/><Chased/></Actor>
  <Actor type="Gallery"><Gallery/></Actor>
</Actors>
