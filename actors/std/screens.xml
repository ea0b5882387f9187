<!-- The standard screens. Patch MenuScreen to change the rows or the looks of all of them. -->
<Actors>
  <Actor type="MenuScreen" tags="ui">
    <Menu scale="0" max_rows="12" back="attack" fixed_controls="true"/>
    <Pages>
      <Row name="resume" on="pause" text="Resume" event="deactivate"/>
      <Row name="options" on="title pause" text="Options" opens="options"/>
      <Row name="mods" on="title pause" text="Mods" opens="mods"/>
      <Row name="quit" on="title pause" text="Quit" event="quit_game"/>
      <Row name="keys" on="options" text="Keyboard" opens="keys"/>
      <Row name="buttons" on="options" text="Gamepad" opens="buttons"/>
    </Pages>
    <OptionsPage>
      <Volume bus="music" text="Music"/>
      <Volume bus="sound" text="Sound"/>
    </OptionsPage>
    <ControlsPage><Action name="click" hidden="true"/></ControlsPage>
    <ModsPage/>
    <TextPrompt/>
  </Actor>

  <Actor type="PauseScreen" parent="MenuScreen">
    <Menu active="false" pauses="true" shade_color="#14101c90"/>
    <Render z="2"/> <!-- over the HUD -->
    <Pages first="pause" title="Paused"/>
    <PauseButton/>
  </Actor>
</Actors>
