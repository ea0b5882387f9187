<Actors>
  <Actor type="Dot" tags="dot"/>
  <Actor type="Hero" tags="player"><Counter/><Render/></Actor>
  <Actor type="Target"><Mover width="8" height="8" gravity_scale="0"/></Actor>
  <Actor type="Fencer">
    <Trigger><Area name="sword" x="20" width="16" height="16"/></Trigger>
    <Animation>
      <Clip name="idle" frames="1-4" fps="10" on="idle"/>
      <Clip name="run" frames="8-5" fps="10" on="run"/>
      <Clip name="slash" frames="4-8" fps="12" loop="false" on="attack">
        <Frame index="2" area="sword" event="swing"/>
      </Clip>
      <Clip name="DAMAGE" frames="9" loop="false"/>
      <Clip name="fall" frames="1 2" hold="true" on="fall"/>
    </Animation>
  </Actor>
</Actors>
