<Actors>
  <Actor type="GameHud" tags="ui">
    <Hud health_image="interface/heart" empty_health_image="interface/lost_heart"
         lives_image="interface/life" ammo_image="interface/knife" key_image="interface/key"
         score_image="interface/coin" color="#fffcf5" margin="5"/>
  </Actor>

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

  <Actor type="Screen" tags="ui">
    <Menu up="menu_up" down="menu_down" left="menu_left" right="menu_right"
          confirm="confirm" back="cancel" max_rows="12" color="#ffeed0" selected_color="#ffc247"
          disabled_color="#6b6a88" title_color="#9adcf7" panel_color="#1a1426e8"
          border_color="#c4894f"/>
    <Pages/>
    <MainPages/>
    <OptionsPage/>
    <ControlsPage/>
    <ModsPage/>
    <Sounds>
      <Sound on="menu_moved menu_adjusted menu_back" file="sounds/move"/>
      <Sound on="menu_chosen" file="sounds/choose"/>
    </Sounds>
  </Actor>

  <Actor type="PauseScreen" parent="Screen">
    <Menu active="false" pauses="true" shade_color="#1a142690"/>
    <Render z="2"/>
    <Pages first="show_pause"/>
    <PauseButton/>
  </Actor>
</Actors>
