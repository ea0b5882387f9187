<Actors>
  <Actor type="Wall"><Physics body="static" width="100" height="4000" friction="0.2"/></Actor>
  <Actor type="Floor" parent="Wall"><Physics width="2200" height="100"/></Actor>
  <Actor type="Box" tags="piled">
    <Physics width="16" height="16" friction="0.5" can_sleep="false"/>
  </Actor>
  <!-- As dense as a box. -->
  <Actor type="Ball" parent="Box"><Physics shape="circle" mass="0.785"/></Actor>
</Actors>
