<Actor type="Tag"><Tag/></Actor>
