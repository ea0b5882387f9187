<Actors>
  <!-- Plays its picture once, and is gone. -->
  <Actor type="Effect">
    <Render z="12" glow="1"/>
    <Animation start="once"><Clip name="once" fps="18" loop="false" hold="true"/></Animation>
    <Lifetime seconds="0.22"/>
  </Actor>

  <Actor type="Sparkle" parent="Effect"><Render image="effects/sparkle"/></Actor>
  <Actor type="Dust" parent="Effect"><Render image="effects/dust" offset_y="9" glow="0"/></Actor>

  <Actor type="SweepUp" parent="Effect">
    <Render image="effects/sweep" offset_y="-26"/>
    <Lifetime seconds="0.16"/>
  </Actor>

  <Actor type="SweepDown" parent="SweepUp"><Render offset_y="14" scale_y="-1"/></Actor>

  <Actor type="Puff" parent="Effect">
    <Render image="effects/puff"/>
    <Lifetime seconds="0.33"/>
  </Actor>

  <Actor type="Blast" parent="Effect">
    <Render image="effects/blast"/>
    <Lifetime seconds="0.44"/>
    <Sounds><Sound file="sounds/blast" vary="0.15"/></Sounds>
    <Light radius="170" color="#ffb060" intensity="2.5"/>
    <Flare/>
    <Particles><Burst count="14" color="#ffc247" speed="200" size="2" glow="true"/></Particles>
  </Actor>

  <Actor type="SmallBlast" parent="Blast">
    <Render image="effects/small_blast"/>
    <Sounds><Sound file="sounds/blast" pitch="1.5" volume="0.6" vary="0.15"/></Sounds>
    <Light radius="90"/>
    <Particles remove="true"/>
  </Actor>

  <Actor type="Fallen">
    <Mover width="8" height="8" layer="effect" collides_with="none" gravity_scale="0.8" vy="-210"/>
    <Render z="11"/>
    <Tween><Track property="angle" from="0" to="400" seconds="1.4" ease="linear"/></Tween>
    <Lifetime seconds="1.4"/>
  </Actor>

  <Actor type="Points">
    <Mover layer="effect" collides_with="none" gravity_scale="0" vy="-22"/>
    <Render z="1000"/>
    <Label color="#fff08a"/>
    <Lifetime seconds="0.7"/>
  </Actor>

  <Actor type="Splash">
    <Lifetime seconds="0.1"/>
    <Particles>
      <Burst count="14" color="#d6f4fb" speed="150" spread="70" gravity="520" radius="4"/>
    </Particles>
    <Sounds><Sound file="sounds/splash" volume="0.6" vary="0.2"/></Sounds>
  </Actor>
</Actors>
