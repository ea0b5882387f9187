<Actors>
  <Patch type="Theme">
    <Theme panel_image="interface/frames#panel" button_image="interface/frames#button"
           selected_image="interface/frames#selected" border="4" color="#ffeed0"
           selected_color="#ffc247" title_color="#f7dfa0" disabled_color="#6b6a88"
           move_sound="sounds/move" choose_sound="sounds/choose" back_sound="sounds/back"
           confirm="use attack" back="cast"/>
  </Patch>

  <Patch type="Dialogue"><DialogueBox speed="55" sound="sounds/voice"/></Patch>

  <Patch type="Hud">
    <Hud health_image="items#heart" empty_health_image="items#lost_heart" shows_score="false"
         color="#ffeed0" margin="5">
      <Slot name="gold" image="items#coin" value="collectables.gold"/>
      <Slot name="potions" image="items#potion" value="collectables.potion"/>
    </Hud>
  </Patch>

  <Actor type="Narrator" tags="ui narrator">
    <Narrator/>
    <Compass/>
  </Actor>

  <Patch type="MenuScreen">
    <Menu back="cast"/>
    <Pages>
      <Row name="new_game" on="title" before="options" text="New game" event="new_game"/>
      <Row name="save" on="pause" before="options" text="Save" opens="save"/>
      <Row name="load" on="title pause" before="options" text="Load" opens="load"/>
      <Row name="mods" remove="true"/>
      <Row name="quit" on="title" text="Quit" event="quit_game"/>
      <Row name="quit_to_title" on="pause" text="Quit to title" level="levels/title.xml"/>
    </Pages>
    <ControlsPage>
      <Action name="attack" text="Sword"/>
      <Action name="cast" text="Fireball"/>
      <Action name="use" text="Talk, open"/>
      <Action name="drink" text="Drink a potion"/>
      <Action name="bag" text="Bag"/>
      <Action name="jump" hidden="true"/>
      <Action name="join" hidden="true"/>
    </ControlsPage>
    <SavePages/>
  </Patch>

  <Actor type="NewHero">
    <Interface shade_color="#1a1426a0">
      <Panel title="Who goes down the well?" width="230">
        <Row gap="8">
          <Image image="people/hero" scale="2"/>
          <Column grow="true">
            <TextField name="name" text="Name" placeholder="Wren" max_length="12"/>
            <Button name="begin" text="Begin" event="begin"/>
          </Column>
        </Row>
        <Text text="A friend can join at any time, with Right Shift or a pad’s Back button."
              tone="faint" align="center"/>
      </Panel>
    </Interface>
    <NewHero/>
  </Actor>

  <Actor type="Shop">
    <Interface pauses="true" shade_color="#1a142690">
      <Panel name="counter" width="260">
        <List name="wares" rows="4" event="buy"/>
        <Text from="help" tone="faint" lines="2"/>
        <Row>
          <Image image="items#coin"/>
          <Text name="purse" translate="false" grow="true"/>
          <Button name="leave" text="Leave" closes="true"/>
        </Row>
      </Panel>
    </Interface>
    <Shop/>
    <Sounds><Sound on="buy" file="sounds/treasure"/></Sounds>
  </Actor>

  <Actor type="Bag">
    <Interface pauses="true" toggle="bag" shade_color="#1a142690">
      <Panel title="Bag" width="300">
        <Row gap="10">
          <Column width="120" gap="2">
            <Row>
              <Image name="figure" scale="2"/>
              <Column gap="1" grow="true">
                <Text text="{name}" tone="accent"/>
                <Text name="level" text="Level {level}"/>
                <Bar name="progress" height="5" color="#52b0ea"/>
              </Column>
            </Row>
            <Text name="stats"
                  text="[image=items#heart] {hearts}/{most}   [image=items#steel_sword] {damage}"/>
            <Text name="purse" translate="false"/>
            <Text name="slain" translate="false" tone="faint"/>
          </Column>
          <Column grow="true" gap="2">
            <Grid name="things" columns="5" rows="2" cell="26" event="use_thing"/>
            <Text from="text" tone="accent" lines="1"/>
            <Text from="help" tone="faint" lines="3"/>
          </Column>
        </Row>
      </Panel>
    </Interface>
    <Bag/>
  </Actor>

  <Actor type="Defeat">
    <Interface closable="false" shade_color="#2a0810b0">
      <Panel title="The dark closes in" width="230">
        <Text text="The guard hauls you up by the rope. Half of your gold stays below."
              align="center"/>
        <Button name="wake" text="Wake in town" closes="true"/>
      </Panel>
    </Interface>
  </Actor>

  <Actor type="TheEnd">
    <Interface closable="false">
      <Panel title="The End" width="280" y="0.96">
        <Text name="thanks" text="Emberwell is warm again, thanks to {name}." align="center"/>
        <Text name="tally" translate="false" tone="faint" align="center"/>
        <Button name="finish" text="Back to the title" level="levels/title.xml"/>
      </Panel>
    </Interface>
  </Actor>
</Actors>
