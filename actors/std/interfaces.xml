<!-- What the interface kit spawns. Patch these to change them; a widget is known by its name. -->
<Actors>
  <Actor type="Theme" tags="theme"><Theme/></Actor>

  <Actor type="Window"><Interface/></Actor>

  <Actor type="Dialogue">
    <Interface closable="false">
      <Column name="dialogue" y="1" width="0.94" gap="2">
        <Row name="choices" align="right">
          <Panel padding="4" min_width="64"><List name="answers"/></Panel>
        </Row>
        <Panel name="box">
          <Row gap="8">
            <Image name="portrait"/>
            <Column grow="true" gap="1">
              <Text name="speaker" tone="accent"/>
              <Text name="words" lines="3"/>
            </Column>
            <Column>
              <Text grow="true"/>
              <Text name="more" text="▼" translate="false" tone="accent"/>
            </Column>
          </Row>
        </Panel>
      </Column>
    </Interface>
    <DialogueBox/>
  </Actor>

  <Actor type="ScreenKeyboard">
    <Interface>
      <Panel name="panel">
        <TextField name="text" listens="true" closes="true"/>
        <Grid name="keys" columns="13" event="keyboard_key"/>
        <Row gap="2">
          <Button name="shift" text="Shift" event="keyboard_shift" grow="true"/>
          <Button name="signs" text="é#" translate="false" event="keyboard_signs" grow="true"/>
          <Button name="space" text="Space" event="keyboard_space" grow="true"/>
          <Button name="delete" text="Erase" event="keyboard_delete" grow="true"/>
          <Button name="done" text="Done" closes="true" grow="true"/>
        </Row>
      </Panel>
    </Interface>
    <KeyboardKeys/>
  </Actor>
</Actors>
