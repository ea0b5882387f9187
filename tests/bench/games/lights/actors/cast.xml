<Actors>
  <Actor type="Torch"><Light radius="96" color="#ffb060" intensity="0.6" flicker="0.2"/></Actor>
  <Actor type="Walker"><Pan/></Actor>
</Actors>
