<Actors>
  <Patch type="Hud">
    <Hud health_image="interface/heart" empty_health_image="interface/lost_heart"
         lives_image="interface/life" key_image="interface/key" score_image="interface/coin"
         color="#fffcf5" margin="5"/>
  </Patch>

  <Actor type="GameHud" parent="Hud"/>

  <Actor type="Stagehand">
    <Render z="1"/> <!-- over the HUD and a level's title, and under the pause menu -->
    <Curtain/>
    <SaveKeeper/>
    <ScoreCaller/>
  </Actor>

  <!-- Each level spawns one, with its own name and music. -->
  <Actor type="Chapter">
    <Chapter/>
    <Music volume="0.45"/>
  </Actor>

  <Patch type="MenuScreen">
    <Menu up="menu_up" down="menu_down" left="menu_left" right="menu_right"
          confirm="confirm" back="cancel" color="#ffeed0" selected_color="#ffc247"
          disabled_color="#6b6a88" title_color="#9adcf7" panel_color="#1a1426e8"
          border_color="#c4894f"/>
    <Pages>
      <Row name="quit" on="title" text="Quit" event="quit_game"/>
      <Row name="try_again" on="game_over" text="Try again" event="try_again"/>
      <Row name="quit_to_title" on="pause game_over" text="Quit to title" level="levels/title.xml"/>
      <Row name="keep_save" on="new_game" text="No, keep it" event="close_page"/>
      <Row name="replace_save" on="new_game" text="Yes, start again" event="new_game"/>
      <Row name="the_end" on="ending" text="The End" level="levels/title.xml"/>
    </Pages>
    <ControlsPage>
      <Action name="attack" text="Cutlass"/>
      <Action name="throw" text="Throw knife"/>
      <Action name="menu_up" hidden="true"/>
      <Action name="menu_down" hidden="true"/>
      <Action name="menu_left" hidden="true"/>
      <Action name="menu_right" hidden="true"/>
      <Action name="confirm" hidden="true"/>
      <Action name="cancel" hidden="true"/>
    </ControlsPage>
    <MainPages/>
    <Sounds>
      <Sound on="menu_moved menu_adjusted menu_back" file="sounds/move"/>
      <Sound on="menu_chosen" file="sounds/choose"/>
    </Sounds>
  </Patch>

  <Actor type="Screen" parent="MenuScreen"/>
</Actors>
