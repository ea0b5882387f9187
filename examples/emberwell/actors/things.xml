<Actors>
  <!-- A Swarm of one with a short range makes it fly to whoever comes near. -->
  <Actor type="Treasure">
    <Mover width="6" height="6" layer="treasure"/>
    <Swarm speed="130" range="72" distance="0" spacing="4"/>
    <Trigger detects="player"/>
    <Render glow="0.9"/>
    <Tween><Track property="offset_y" from="-14" to="0" seconds="0.45" ease="bounce"/></Tween>
  </Actor>

  <Actor type="Coin" parent="Treasure">
    <Pickup collectable="gold" sound="sounds/coin"/>
    <Render image="props/coin"/>
    <Animation/>
  </Actor>

  <Actor type="Heart" parent="Treasure">
    <Swarm remove="true"/>
    <Trigger width="12" height="12"/>
    <Pickup health="1" waits="true"/>
    <Render image="items#heart"/>
  </Actor>

  <Actor type="Ember" tags="goal">
    <Trigger width="20" height="20" detects="player"/>
    <Usable action="use" prompt="Take the Ember"/>
    <Relay><On event="used" send="ember_won" tag="narrator"/></Relay>
    <Music file="music/title" volume="0.5"/>
    <Render image="items#ember" z="1000"/>
    <Tween><Track property="offset_y" from="-6" to="-2" seconds="0.9" mode="ping_pong"/></Tween>
    <Light radius="170" color="#ffb060" flicker="0.2" intensity="1.2"/>
    <Particles>
      <Burst rate="16" life="1.2" speed="18" gravity="-30" size="2" color="#ffc247" glow="true"/>
    </Particles>
  </Actor>

  <Actor type="Pot">
    <Mover width="10" height="8" layer="enemy"/>
    <Destructible/>
    <Loot pick="1"><Drop type="Coin" count="2" weight="2"/><Drop type="Heart"/><Drop/></Loot>
    <Render image="props/pot" offset_y="-2"/>
    <Sounds><Sound on="died" file="sounds/shatter" vary="0.15"/></Sounds>
    <Particles><Burst on="died" count="14" color="#c4894f" gravity="0" spin="300"/></Particles>
  </Actor>

  <Actor type="Chest">
    <Mover width="14" height="8" solid="true"/>
    <Trigger width="34" height="30" detects="player"/>
    <Usable action="use" prompt="Open" offset_y="-12"/>
    <Chest/>
    <Loot on="used"><Drop type="Coin" count="12"/></Loot>
    <Render image="props/chest" offset_y="-2" glow="0.4"/>
    <Sounds><Sound on="used" file="sounds/treasure"/></Sounds>
    <Particles>
      <Burst on="used" count="24" color="#fff08a" spread="70" speed="90" size="2" glow="true"/>
    </Particles>
  </Actor>

  <Actor type="Brazier">
    <Render image="depths/brazier" offset_y="-8" glow="1"/>
    <Animation fps="12"/>
    <Light radius="96" color="#ff9c48" flicker="0.25"/>
    <Particles>
      <Burst rate="4" y="-14" life="1.4" speed="12" gravity="-26" radius="3" size="2" sway="3"
             colors="#fff08a #f28a35 #a82c4000" glow="true"/>
    </Particles>
  </Actor>

  <Actor type="Passage">
    <Trigger width="26" height="26" detects="player"/>
    <Usable action="use"/>
    <Passage/>
    <Sounds><Sound on="used" file="sounds/steps"/></Sounds>
  </Actor>

  <Actor type="Stairs" parent="Passage" tags="goal">
    <Usable prompt="Go down"/>
    <Passage to="deeper"/>
    <Render image="depths/ways#stairs" z="-5"/>
    <Light radius="80" color="#70b8ff" flicker="0.1"/>
  </Actor>

  <Actor type="Rope" parent="Passage">
    <Usable prompt="Climb to town" offset_y="-22"/>
    <Passage to="town"/>
    <Render image="depths/ways#rope" offset_y="-16"/>
    <Light radius="70" color="#90a8e0" intensity="0.7"/>
  </Actor>

  <Actor type="Place" tags="ui"><Place/><Music file="music/depths" volume="0.45"/></Actor>
  <Actor type="Ground"><Render z="-30" repeat_x="true" repeat_y="true"/></Actor>
</Actors>
