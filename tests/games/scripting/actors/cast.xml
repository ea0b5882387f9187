<Actors>
  <Actor type="Plain"/>
  <Actor type="Hero" tags="player"><Mover width="16" height="16"/></Actor>
  <Actor type="Floater"><Mover width="16" height="16" gravity_scale="0"/></Actor>
  <Actor type="Coin" tags="treasure"/>
  <Actor type="Boar"><Mover width="16" height="16"/><Health max="2"/><Boar/></Actor>
  <Actor type="Probe"><Position x="3" y="4"/><Probe/></Actor>
  <Actor type="Pair"><Probe label="first"/><SecondProbe/></Actor>
  <Actor type="Dancer">
    <Render/>
    <Animation><Clip name="idle"/><Clip name="spin" loop="false"/></Animation>
  </Actor>
</Actors>
