<Actors>
  <Actor type="Scenery"><Render z="-4"/></Actor>

  <Actor type="Palm" parent="Scenery"><Render image="scenery/palm"/><Animation fps="3"/></Actor>
  <Actor type="SmallPalm" parent="Palm"><Render image="scenery/small_palm"/></Actor>
  <Actor type="Bush" parent="Scenery"><Render image="scenery/bush" z="-3"/></Actor>
  <Actor type="Boulder" parent="Scenery"><Render image="scenery/boulder"/></Actor>
  <Actor type="Mast" parent="Scenery"><Render image="scenery/mast"/></Actor>
  <Actor type="Wheel" parent="Scenery"><Render image="scenery/wheel"/></Actor>

  <Actor type="Boat" parent="Scenery">
    <Render image="scenery/boat" z="-6"/>
    <Tween><Track property="offset_y" from="-1" to="2" seconds="1.3" mode="ping_pong"/></Tween>
  </Actor>

  <Actor type="Crystals" parent="Scenery">
    <Render image="scenery/crystals" glow="0.9"/>
    <Glow color="#48b4ff"/>
    <Light radius="120" intensity="1.4" offset_y="-4"/>
  </Actor>

  <Actor type="PinkCrystals" parent="Scenery">
    <Render image="scenery/pink_crystals" glow="0.9"/>
    <Glow color="#ff64d8"/>
    <Light radius="105" intensity="1.3" offset_y="-4"/>
  </Actor>

  <Actor type="Torch">
    <Render image="effects/torch" z="1" glow="1"/>
    <Animation fps="9"/>
    <Glow color="#ff9030"/>
    <Light radius="110" intensity="1.9" offset_y="-6" flicker="0.22"/>
    <Particles>
      <Burst rate="5" warm="true" y="-8" width="4" life="1.3" speed="14" spread="60" gravity="-22"
             sway="2" size="1" colors="#fff08a #f28a35 #a82c4000" glow="true"/>
    </Particles>
  </Actor>

  <!-- Backdrops fill the screen, and scroll sideways by their Parallax x. -->
  <Actor type="Backdrop">
    <Position x="192" y="108"/>
    <Render z="-50"/>
    <Parallax x="0" y="0"/>
  </Actor>

  <Actor type="Sky" parent="Backdrop"><Render z="-60"/></Actor>
  <Actor type="Clouds" parent="Backdrop"><Render z="-55"/><Parallax x="0.04" drift="-3"/></Actor>
  <Actor type="Far" parent="Backdrop"><Parallax x="0.1"/></Actor>
  <Actor type="Middle" parent="Backdrop"><Render z="-45"/><Parallax x="0.25"/></Actor>
  <Actor type="Near" parent="Backdrop"><Render z="-40"/><Parallax x="0.5"/></Actor>
</Actors>
