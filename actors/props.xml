<Actors>
  <Actor type="Crate">
    <Physics width="16" height="16" mass="1" friction="0.6" layer="prop"/>
    <Render image="props/crate" z="3"/>
  </Actor>

  <Actor type="BigCrate" parent="Crate">
    <Physics width="24" height="24" mass="1.8"/>
    <Render image="props/big_crate"/>
  </Actor>

  <Actor type="Chest">
    <Mover width="18" height="14" layer="prop"/>
    <Destructible debris="OpenChest"/>
    <Loot scatter="190">
      <Drop type="DroppedCoin" count="6"/>
      <Drop type="DroppedGem"/>
    </Loot>
    <Render image="props/chest" offset_y="-0.5"/>
    <Sounds><Sound on="died" file="sounds/crack"/></Sounds>
  </Actor>

  <Actor type="OpenChest">
    <Render image="props/chest" frame="2" offset_y="-0.5"/>
  </Actor>

  <Actor type="Keg">
    <Mover width="14" height="14" layer="prop"/>
    <PowderKeg radius="34" damage="3" fuse="0.8" effect="Blast"/>
    <Render image="props/keg" z="3"/>
    <Animation>
      <Clip name="idle" frames="1"/>
      <Clip name="lit" frames="2 1" fps="14" on="ignited"/>
    </Animation>
    <Particles>
      <Burst on="exploded" count="12" color="#a82c40" speed="220" gravity="600" life="0.8"/>
    </Particles>
  </Actor>

  <!-- It rides a path, and spills its gems when a knife sets it off. -->
  <Actor type="RidingKeg" parent="Keg">
    <Kinematic path="64,0" speed="30"/>
    <PowderKeg fuse="0.1"/>
    <Loot><Drop type="DroppedGem" count="3"/></Loot>
  </Actor>

  <Actor type="Barricade" tags="obstacle">
    <Mover width="16" height="48" layer="prop" solid="true" gravity_scale="0"/>
    <Health max="3"/>
    <Render image="props/barricade" z="3"/>
    <HitFlash/>
    <Particles>
      <Burst on="hurt" count="5" color="#c4894f" radius="10" gravity="600" speed="120"/>
      <Burst on="died" count="30" color="#c4894f" radius="20" gravity="600" speed="180" size="4"/>
    </Particles>
    <Sounds><Sound on="hurt died" file="sounds/crack"/></Sounds>
  </Actor>

  <Actor type="Spring">
    <Trigger width="14" height="8" offset_y="4" detects="player"/>
    <Spring height="132"/>
    <Render image="props/spring" offset_y="1" z="3"/>
    <Animation>
      <Clip name="idle" frames="1"/>
      <Clip name="bounce" frames="2 3 4 2 4" fps="18" loop="false" on="sprung"/>
    </Animation>
    <Sounds><Sound on="sprung" file="sounds/spring"/></Sounds>
  </Actor>

  <Actor type="Raft" tags="ferry">
    <Mover width="46" height="8" one_way="true" layer="prop"/>
    <Kinematic speed="45" pause="0.9"/>
    <Render image="props/raft" z="3"/>
  </Actor>

  <Actor type="Plank">
    <Mover width="16" height="8" one_way="true" layer="prop"/>
    <CrumblingPlatform delay="0.6" respawn="2"/>
    <Render image="props/plank" z="3"/>
    <Animation>
      <Clip name="idle" frames="1" on="appear"/>
      <Clip name="shake" frames="2 3" fps="18" on="crumble"/>
    </Animation>
    <Particles><Burst on="vanish" color="#6b6a88" radius="6" speed="30" gravity="500"/></Particles>
    <Sounds><Sound on="vanish" file="sounds/crack" volume="0.6"/></Sounds>
  </Actor>

  <!-- Its picture rolls the way it faces, so one that runs left has facing="-1". -->
  <Actor type="Conveyor">
    <Mover width="64" height="14" layer="prop"/>
    <Conveyor speed="36"/>
    <Render image="props/conveyor" z="3"/>
    <Animation fps="18"/>
  </Actor>

  <Actor type="Lever">
    <Mover width="14" height="16" layer="prop"/>
    <Switch by="hit" target_tag="gate"/>
    <Render image="props/lever"/>
    <Animation>
      <Clip name="idle" frames="1"/>
      <Clip name="thrown" frames="2" on="switched_on"/>
    </Animation>
    <Sounds><Sound on="switched_on" file="sounds/lever"/></Sounds>
  </Actor>

  <Actor type="FloorPlate" parent="Lever">
    <Mover remove="true"/>
    <Trigger width="10" height="10" detects="player"/>
    <Switch by="touch"/>
    <Render image="props/plate" z="-2"/>
  </Actor>

  <Actor type="Portcullis">
    <Mover width="12" height="48" layer="prop"/>
    <Door hide="false"/>
    <Render image="props/gate"/>
    <Animation>
      <Clip name="idle" frames="1"/>
      <Clip name="rise" frames="2-4" fps="9" loop="false" hold="true" on="opened"/>
    </Animation>
    <Sounds positional="false">
      <Sound on="opened" file="sounds/gate"/>
      <Sound on="locked" file="sounds/clang" pitch="0.6"/>
    </Sounds>
  </Actor>

  <Actor type="Gate" parent="Portcullis" tags="gate"/>

  <Actor type="LockedGate" parent="Portcullis">
    <Door key="gold"/>
    <Render image="props/locked_gate"/>
  </Actor>

  <!-- Passing beneath it trips a switch, and a falling one takes its place. -->
  <Actor type="Stalactite">
    <Trigger width="44" height="110" offset_y="55" detects="player"/>
    <Switch/>
    <Health/>
    <Render image="props/stalactite" z="3"/>
    <Tween>
      <Track on="switched_on" property="offset_x" from="-1" to="1" seconds="0.04" mode="ping_pong"/>
    </Tween>
    <Relay>
      <On event="switched_on" send="kill" delay="0.3"/>
      <On event="died" spawn="FallingStalactite"/>
    </Relay>
    <Sounds><Sound on="switched_on" file="sounds/crack" pitch="1.5"/></Sounds>
  </Actor>

  <Actor type="FallingStalactite">
    <Mover width="6" height="16" layer="shot"/>
    <Trigger detects="player"/>
    <Projectile motion="arc" lob="-90" speed="20"/>
    <Render image="props/stalactite" z="3"/>
    <Particles><Burst on="impact" color="#d670c4" y="6" spread="160" gravity="500"/></Particles>
    <Sounds><Sound on="impact" file="sounds/crack"/></Sounds>
  </Actor>

  <Actor type="SpikeTrap" tags="trap">
    <Trigger width="10" height="14" detects="player"/>
    <Hazard active="false"/>
    <Cycle on_time="0.9" off_time="1.5"/>
    <Render image="props/trap" z="-2"/>
    <Animation>
      <Clip name="up" frames="3" on="activate"/>
      <Clip name="down" frames="1 1 1 2" fps="2.7" loop="false" hold="true" on="deactivate"/>
    </Animation>
  </Actor>

  <Actor type="Flag">
    <Trigger width="16" height="160" offset_y="-60" detects="player"/>
    <Checkpoint offset_y="8"/>
    <Render image="props/flag" z="-1"/>
    <Animation>
      <Clip name="idle" frames="1"/>
      <Clip name="fly" frames="2-5" fps="8" on="reached"/>
    </Animation>
    <Particles><Burst on="reached" count="18" color="#fff08a" y="-10" size="2" life="0.8"/></Particles>
    <Sounds><Sound on="reached" file="sounds/checkpoint"/></Sounds>
  </Actor>

  <Actor type="Doorway">
    <Trigger width="6" height="36" offset_y="10" detects="player"/>
    <Exit delay="1.4"/>
    <Render image="props/doorway" z="-2"/>
    <Sounds><Sound on="exited" file="sounds/clear"/></Sounds>
  </Actor>

  <Actor type="Sign">
    <Trigger width="72" height="90" detects="player"/>
    <Hint/>
    <Render image="props/sign" z="-1"/>
  </Actor>

  <!-- The sea, which runs the whole length of a level. -->
  <Actor type="Water">
    <Trigger width="6000" height="200" offset_y="94" detects="player enemy prop item shot"/>
    <Water/>
    <Render z="15" glow="0.4"/>
    <Parallax x="1" y="1"/>
    <Animation fps="8"/>
  </Actor>
</Actors>
