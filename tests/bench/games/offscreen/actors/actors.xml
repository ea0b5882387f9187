<Actors>
  <Actor type="Tree"><Render image="tree"/></Actor>
  <Actor type="Pan"><Pan/></Actor>
</Actors>
