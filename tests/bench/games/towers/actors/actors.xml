<Actors>
  <Actor type="Creep" tags="creep"><Render image="crab"/><Animation/><Creep/></Actor>
  <Actor type="Tower"><Render image="gradient" scale_x="2" scale_y="2"/><Tower/></Actor>
  <Actor type="Shot"><Render image="gradient" scale_x="0.5" scale_y="0.5"/><Shot/></Actor>
  <Actor type="Figure"><Label text="-1"/><Lifetime seconds="0.5"/></Actor>
</Actors>
