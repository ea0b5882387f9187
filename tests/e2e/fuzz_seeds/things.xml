<Actors>
  <Actor type="Thing" tags="a b">
    <Position x="1" y="2" angle="3"/>
    <Mover width="8" height="8" collides_with="tiles default"/>
    <Render image="set" z="2" tint="#fff"/>
    <Animation>
      <Clip name="idle" frames="1-3" fps="30"><Frame index="2" area="a" event="e"/></Clip>
    </Animation>
    <Trigger><Area name="a" width="4" height="4"/></Trigger>
    <Health><Max>3</Max></Health>
  </Actor>
  <Actor type="ThingHeir" parent="Thing">
    <Mover remove="true"/>
    <Physics shape="polygon" points="0,0 8,0 4,4 8,8 0,8" mass="2"/>
    <Loot items="Thing"><Drop type="Thing" chance="0.5"/></Loot>
  </Actor>
</Actors>
