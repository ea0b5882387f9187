<Actors>
  <Patch type="Fox">
    <Harpoon action="harpoon" projectile="HarpoonShot" ammo="harpoons" offset_x="4"
             windup="0.12" duration="0.3" cooldown="0.7"/>
    <Ammo><Stock name="harpoons" image="armoury/icon" start="3" max="9"/></Ammo>
    <Sounds><Sound on="fired_harpoon" file="armoury/fire" vary="0.05"/></Sounds>
  </Patch>

  <Patch type="Hud">
    <Hud>
      <Slot name="armoury_winding" corner="top_left" image="armoury/winch" color="#4fe0c8"
            value="Harpoon.wound" max="Harpoon.cooldown"/>
    </Hud>
  </Patch>

  <Patch type="MenuScreen">
    <ControlsPage><Action name="harpoon" text="Harpoon"/></ControlsPage>
  </Patch>

  <Actor type="HarpoonShot">
    <Mover width="6" height="4" layer="shot"/>
    <Trigger width="14" height="12" detects="enemy prop"/>
    <Projectile speed="380" damage="2" kind="harpoon" pierce="2" lifetime="0.7" rotate="true"/>
    <HarpoonBarb foothold="HarpoonFoothold"/>
    <Render image="armoury/harpoon" z="9"/>
    <Particles interval="0.02">
      <Burst count="1" color="#d6f4fb" speed="8" life="0.2" size="1"/>
    </Particles>
  </Actor>

  <!-- Its tip is drawn behind the tiles. It quivers, and fades before it goes. -->
  <Actor type="HarpoonFoothold">
    <Mover width="18" height="3" layer="effect" one_way="true" gravity_scale="0"/>
    <Lifetime seconds="6"/>
    <Render image="armoury/harpoon" z="-1" offset_x="3"/>
    <Tween>
      <Track property="angle" from="-14" to="0" seconds="0.35" ease="out"/>
      <Track on="loosened" property="alpha" from="1" to="0.3" seconds="0.12" mode="ping_pong"/>
    </Tween>
    <Relay><On event="lodged" send="loosened" delay="4.8"/></Relay>
    <Sounds><Sound on="lodged" file="armoury/thunk" vary="0.1"/></Sounds>
  </Actor>

  <Actor type="HarpoonBundle" parent="Item">
    <Pickup ammo="3" ammo_kind="harpoons" sound="armoury/bundle"/>
    <Render image="armoury/bundle"/>
  </Actor>

  <!-- It never runs out, so that no one is stuck for want of a harpoon. -->
  <Actor type="HarpoonRack">
    <Spawner prototype="HarpoonBundle" max_alive="1" interval="2" offset_y="-3"/>
    <Render image="armoury/rack" z="-1"/>
  </Actor>

  <Actor type="HarpoonTarget" tags="hittable harpoon_target">
    <Mover width="12" height="26" layer="prop"/>
    <HarpoonTarget opens="range_gate"/>
    <Render image="armoury/target"/>
    <Animation>
      <Clip name="idle" frames="1"/>
      <Clip name="rock" frames="2 1 2 1" fps="12" loop="false" on="glanced"/>
      <Clip name="split" frames="2 3 4" fps="12" loop="false" hold="true" on="split"/>
    </Animation>
    <Particles><Burst on="split" count="12" color="#f7dfa0" speed="110" gravity="420"/></Particles>
    <Sounds>
      <Sound on="split" file="armoury/thunk" pitch="1.4" vary="0.15"/>
      <Sound on="glanced" file="armoury/thunk" pitch="0.7" volume="0.5"/>
    </Sounds>
  </Actor>

  <Patch type="Admiral">
    <Particles>
      <Burst on="shell_cracked" count="28" color="#ff8a6b" radius="16" gravity="500" speed="190"/>
    </Particles>
    <Sounds><Sound on="shell_cracked" file="armoury/shatter"/></Sounds>
  </Patch>
</Actors>
