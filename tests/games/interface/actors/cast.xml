<Actors>
  <Actor type="Form">
    <Interface>
      <Panel name="form" title="Form">
        <Toggle name="hints" text="Hints" event="toggled"/>
        <Slider name="volume" text="Volume" value="0.5" bind="options.volume"/>
        <Choice name="class" text="Class" choices="Knight Witch"/>
        <TextField name="name" text="Name" max_length="4" event="named"/>
        <Text name="greeting" text="Hail, {name}"/>
        <Row name="buttons">
          <Button name="go" text="Go" event="go" closes="true"/>
          <Button name="never" text="Never" enabled="false"/>
          <Button name="more" text="More" opens="Bag"/>
        </Row>
      </Panel>
    </Interface>
  </Actor>

  <Actor type="Bag">
    <Interface>
      <Panel name="bag">
        <Grid name="things" bind="things" columns="4" rows="2" event="used"/>
        <Text name="about" from="help"/>
      </Panel>
    </Interface>
  </Actor>

  <Actor type="Satchel" parent="Bag"><Interface active="false" toggle="bag"/></Actor>

  <Actor type="Walker" tags="player"><Mover/><TopDownController/></Actor>
  <Actor type="Extra"/>
</Actors>
