<Actors>
  <Actor type="Villager">
    <Mover width="10" height="8" solid="true"/>
    <Trigger width="38" height="38" detects="player"/>
    <Usable action="use" prompt="Talk" offset_y="-17"/>
    <Talker/>
    <Render offset_y="-5" glow="0.35"/>
    <Animation fps="2"/>
  </Actor>

  <Actor type="Elder" parent="Villager">
    <Talker script="elder" speaks_first="true"/>
    <Render image="people/elder"/>
  </Actor>

  <Actor type="Smith" parent="Villager">
    <Talker script="smith"/>
    <Render image="people/smith"/>
  </Actor>

  <Actor type="Guard" parent="Villager">
    <Talker script="guard"/>
    <Render image="people/guard"/>
  </Actor>

  <Actor type="Herbalist" parent="Villager">
    <Talker script="herbalist"/>
    <Render image="people/herbalist"/>
  </Actor>

  <Actor type="Child" parent="Villager">
    <Mover solid="false"/>
    <Patrol speed="24" range="24" pause="1.5"/>
    <Talker script="child"/>
    <Render image="people/child"/>
    <Animation fps="5"/>
  </Actor>

  <Actor type="Oak"><Render image="town/scenery#oak" offset_y="-16"/></Actor>
  <Actor type="Maple"><Render image="town/scenery#maple" offset_y="-16"/></Actor>
  <Actor type="Bush"><Render image="town/scenery#bush"/></Actor>
  <Actor type="Barrel"><Render image="town/scenery#barrel" offset_y="-2"/></Actor>

  <Actor type="Lamp">
    <Render image="town/scenery#lamp" offset_y="-10" glow="0.6"/>
    <Light radius="72" color="#ffb868" intensity="0.75" flicker="0.08" shadows="false"/>
  </Actor>

  <Actor type="House">
    <Mover width="70" height="44" solid="true"/>
    <Render image="town/scenery#home" offset_y="-14"/>
    <Light radius="60" color="#ffb868" intensity="0.7" offset_y="12" shadows="false"/>
    <Particles>
      <Burst rate="3" warm="true" x="20" y="-53" life="3" speed="8" spread="30" gravity="-3"
             wind="4" size="4" sizes="0.6 1.4 2" round="true" colors="#cdd2de90 #cdd2de00"/>
    </Particles>
  </Actor>

  <Actor type="Forge" parent="House"><Render image="town/scenery#forge"/></Actor>
  <Actor type="Apothecary" parent="House"><Render image="town/scenery#apothecary"/></Actor>

  <Actor type="Beacon">
    <Mover width="26" height="12" solid="true"/>
    <Render image="town/scenery#beacon" offset_y="-10"/>
    <Beacon/>
  </Actor>

  <Actor type="BeaconFire">
    <Render image="effects/flame" z="1000" offset_y="-32" scale_x="1.5" scale_y="1.5"/>
    <Animation fps="12"/>
    <Light radius="130" color="#ff9c48" intensity="0.45" flicker="0.25" shadows="false"/>
    <Sounds><Sound file="sounds/burst"/><Sound file="sounds/stronger"/></Sounds>
    <Particles>
      <Burst count="160" y="-30" life="2" speed="150" gravity="20"
             colors="#ffffff #ffc247 #e04a4500" glow="true"/>
      <Burst rate="30" y="-32" life="1.4" speed="22" gravity="-40" radius="6" size="2" sway="3"
             colors="#fff08a #f28a35 #a82c4000" glow="true"/>
    </Particles>
  </Actor>

  <Actor type="Well" parent="Passage">
    <Mover width="30" height="16" solid="true"/>
    <Trigger width="50" height="40"/>
    <Usable prompt="Climb down" offset_y="-38"/>
    <Passage to="deepest"/>
    <Render image="town/scenery#well" offset_y="-13"/>
    <Light radius="56" color="#ff7838" flicker="0.3" intensity="0.8" offset_y="-4" shadows="false"/>
    <Particles>
      <Burst rate="5" warm="true" y="-6" width="18" life="2" speed="6" gravity="-16" size="2"
             sway="4" colors="#fff08a #f28a35 #a82c4000" glow="true"/>
    </Particles>
  </Actor>

  <Actor type="Fireflies">
    <Particles>
      <Burst rate="14" warm="true" width="640" height="420" life="4" speed="8" gravity="0" sway="5"
             size="1.5" sizes="1" colors="#d8ff7000 #d8ff70 #d8ff7000" glow="true"/>
    </Particles>
  </Actor>
</Actors>
