<Actors>
  <!-- What every enemy has: it hurts to touch, flashes when hit, and topples off the screen. -->
  <Actor type="Enemy" tags="enemy">
    <Position facing="-1"/>
    <Mover layer="enemy"/>
    <Trigger detects="player"/>
    <Health max="1"/>
    <Hazard/>
    <Score value="200"/>
    <Render z="5"/>
    <HitFlash/>
    <Topple/>
    <Relay><On event="died" spawn="Puff"/></Relay>
    <Sounds>
      <Sound on="hurt" file="sounds/hit" vary="0.1"/>
      <Sound on="died" file="sounds/pop" vary="0.1"/>
      <Sound on="attack" file="sounds/slash" pitch="0.7"/>
      <Sound on="fired" file="sounds/throw" pitch="0.6"/>
      <Sound on="swoop" file="sounds/squawk"/>
    </Sounds>
  </Actor>

  <Actor type="Crab" parent="Enemy">
    <Mover width="18" height="13"/>
    <Patrol speed="30" range="40" pause="0.3"/>
    <Stompable bounce_height="36"/>
    <Loot items="DroppedCoin"/>
    <Topple frame="5"/>
    <Render image="enemies/crab" offset_y="-2.5"/>
    <Animation>
      <Clip name="walk" frames="1-4" fps="9"/>
      <Clip name="damage" frames="5" fps="4" loop="false"/>
    </Animation>
  </Actor>

  <Actor type="Gull" parent="Enemy">
    <Mover width="18" height="12"/>
    <Flying speed="40" range="48" bob="5"/>
    <Sight range="120"/>
    <Swoop/>
    <Stompable/>
    <Topple frame="6"/>
    <Render image="enemies/gull"/>
    <Animation>
      <Clip name="fly" frames="1-4" fps="9" on="run"/>
      <Clip name="flutter" frames="1-4" fps="22" on="swoop"/>
      <Clip name="dive" frames="5" on="dive"/>
      <Clip name="damage" frames="6" fps="4" loop="false"/>
    </Animation>
  </Actor>

  <Actor type="Puffer" parent="Enemy" tags="swimmer">
    <Mover width="14" height="14" collides_with="none"/>
    <Leap height="96"/>
    <Topple frame="5"/>
    <Render image="enemies/puffer"/>
    <Animation>
      <Clip name="swim" frames="1-2" fps="6" on="idle"/>
      <Clip name="puff" frames="3-4" fps="10" on="jump"/>
      <Clip name="damage" frames="5" fps="4" loop="false"/>
    </Animation>
  </Actor>

  <Actor type="Bat" parent="Enemy">
    <Mover width="14" height="12" gravity_scale="0"/>
    <Sight range="125" behind="true" memory="3"/>
    <Chase speed="48"/>
    <Stompable/>
    <Topple frame="6"/>
    <Render image="enemies/bat"/>
    <Animation>
      <Clip name="asleep" frames="5"/>
      <Clip name="fly" frames="1-4" fps="13" on="spotted"/>
      <Clip name="damage" frames="6" fps="4" loop="false"/>
    </Animation>
    <Sounds>
      <Sound on="spotted" file="sounds/squeak"/>
      <Sound on="died" file="sounds/pop" pitch="1.3"/>
    </Sounds>
  </Actor>

  <!-- It stings from every side, so it cannot be stomped. -->
  <Actor type="Jelly" parent="Enemy" tags="swimmer">
    <Mover width="12" height="16"/>
    <Health max="2"/>
    <Kinematic path="0,-104" speed="42" pause="0.7"/>
    <Topple frame="7"/>
    <Render image="enemies/jelly" glow="1"/>
    <Glow color="#4fe0c8"/>
    <Light radius="72" intensity="1.1"/>
    <Animation>
      <Clip name="pulse" frames="1-6" fps="8"/>
      <Clip name="damage" frames="7" fps="4" loop="false"/>
    </Animation>
  </Actor>

  <Actor type="Pirate" parent="Enemy">
    <Mover width="12" height="24"/>
    <Stagger time="0.25" knockback="70"/>
    <Stompable/>
    <Score value="500"/>
    <Loot>
      <Drop type="DroppedCoin" count="3"/>
      <Drop type="DroppedHeart" chance="0.25"/>
    </Loot>
    <Topple frame="11"/>
    <Render offset_y="-7"/>
    <Animation>
      <Clip name="idle" frames="2" on="idle"/>
      <Clip name="walk" frames="1-6" fps="10" on="run"/>
      <Clip name="strike" frames="7 8 8 8 8 9 10 10" fps="11" loop="false" on="attack shoot"/>
      <Clip name="damage" frames="11" fps="4" loop="false"/>
    </Animation>
  </Actor>

  <Actor type="Skeleton" parent="Pirate">
    <Health max="3"/>
    <Patrol speed="28" range="32" pause="0.6"/>
    <Sight range="100" height="28"/>
    <Chase speed="52" distance="24"/>
    <Attacker melee_range="34" interval="1.4" reaction="0.1"/>
    <Melee reach="20" windup="0.45" duration="0.75"/>
    <Render image="enemies/skeleton"/>
  </Actor>

  <Actor type="Rat" parent="Pirate">
    <Health max="2"/>
    <Hazard remove="true"/>
    <Patrol speed="22" range="14" pause="1"/>
    <Sight range="150" behind="true"/>
    <Attacker ranged_range="112" interval="2.2"/>
    <Ranged projectile="Bomb" aim="true" windup="0.45" duration="0.75" offset_y="-8"/>
    <Render image="enemies/rat"/>
  </Actor>

  <!-- The vault's skeleton, seen from above. -->
  <Actor type="Guard" parent="Pirate">
    <Mover width="12" height="12"/>
    <Health max="3"/>
    <Stompable remove="true"/>
    <Topple remove="true"/>
    <Stagger knockback="90"/>
    <PathFollower speed="42" range="150"/>
    <Loot><Drop type="Coin"/></Loot>
    <Render image="enemies/skeleton" z="0" offset_y="-14"/>
    <Shadow/>
  </Actor>

  <Actor type="Cannon" parent="Enemy">
    <Mover width="24" height="16" solid="true"/>
    <Health max="4"/>
    <Hazard remove="true"/>
    <Topple remove="true"/>
    <Turret interval="2.4" range="220"/>
    <Ranged projectile="Cannonball" windup="0" offset_x="4" offset_y="-3"/>
    <Render image="enemies/cannon" offset_y="-2"/>
    <Animation>
      <Clip name="idle" frames="1"/>
      <Clip name="recoil" frames="2-4" fps="10" loop="false" on="fired"/>
    </Animation>
    <Particles>
      <Burst on="fired" count="8" color="#cdd2de" x="16" y="-3" angle="0" spread="70" gravity="-80"/>
    </Particles>
    <Relay><On event="died" spawn="Blast"/></Relay>
    <Sounds>
      <Sound on="fired" file="sounds/cannon"/>
      <Sound on="hurt" file="sounds/clang"/>
    </Sounds>
  </Actor>

  <Actor type="Cannonball" tags="danger">
    <Mover width="8" height="8" layer="shot"/>
    <Trigger detects="player"/>
    <Projectile speed="120" lifetime="2"/>
    <Render image="items/cannonball" z="9"/>
    <Relay><On event="impact" spawn="Puff"/></Relay>
  </Actor>

  <Actor type="Bomb" tags="danger">
    <Mover width="8" height="8" layer="shot" gravity_scale="0.45"/>
    <Trigger detects="player"/>
    <Projectile motion="arc" speed="115" damage="0"/>
    <PowderKeg radius="18" damage="1" effect="SmallBlast"/>
    <Render image="items/bomb" z="9" offset_y="-2"/>
    <Animation fps="10"/>
  </Actor>
</Actors>
