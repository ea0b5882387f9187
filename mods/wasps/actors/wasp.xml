<Actors>
  <!-- The game's Enemy gives it health, a sting on touch, sounds and a score. -->
  <Actor type="Wasp" parent="Enemy">
    <Mover width="14" height="10" gravity_scale="0"/>
    <Stompable/>
    <Darter sight="90" speed="170"/>
    <Render image="wasp"/>
    <Animation>
      <Clip name="fly" frames="1 2 3 2" fps="24" on="calm"/>
      <Clip name="buzz" frames="4-5" fps="30" on="buzz"/>
    </Animation>
  </Actor>

  <Patch level="levels/cove.xml">
    <Spawn type="Wasp" name="first_wasp" x="376" y="150"/>
    <Spawn type="Wasp" x="960" y="150"/>
    <Spawn type="Wasp" x="1480" y="150"/>
  </Patch>
</Actors>
