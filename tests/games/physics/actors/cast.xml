<Actors>
  <Actor type="Walker"><Mover width="20" height="28"/></Actor>
  <Actor type="Shot"><Mover width="4" height="4" gravity_scale="0" layer="shot"/></Actor>
  <Actor type="Platform">
    <Mover width="64" height="16" solid="true" gravity_scale="0" collides_with="none"/>
  </Actor>
  <Actor type="Unsized"><Mover gravity_scale="0"/><Trigger/></Actor>
  <Actor type="Zone"><Trigger width="32" height="32"/></Actor>
  <Actor type="Knight" parent="Walker">
    <Mover gravity_scale="0"/>
    <Trigger>
      <Area name="body"/>
      <Area name="sword" x="30" width="20" height="10" enabled="false" detects="shot"/>
    </Trigger>
  </Actor>
  <Actor type="Crate"><Physics width="24" height="24"/></Actor>
  <Actor type="Ball"><Physics shape="circle" radius="8"/></Actor>
</Actors>
