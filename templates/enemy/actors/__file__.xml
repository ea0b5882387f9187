<!-- Change a number and save: the running game follows. `troupe show __Name__` lists them all. -->
<Actor type="__Name__" tags="enemy">
  <Mover width="20" height="16" layer="enemy"/>
  <Trigger/>
  <Health max="2"/>
  <Hazard damage="1"/>
  <Stompable/>
  <HitFlash/>
  <!-- A plain box stands in until you give it art: <Render image="__file__"/> -->
  <Render z="5"/>
  <Shape color="#e0526b"/>
  <__Name__Brain speed="70" sight="200"/>
</Actor>
