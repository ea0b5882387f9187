<Actors>
  <Actor type="Driver"><Driver/></Actor>
  <Actor type="Plain"/>
  <Actor type="Subject" tags="subject"><Render/><Subject/></Actor>
  <Actor type="Updater"><Updater/></Actor>
  <Actor type="Heir"><Heir/></Actor>
  <Actor type="Listener"><Listener/></Actor>
</Actors>
