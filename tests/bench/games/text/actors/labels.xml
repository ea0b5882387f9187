<Actor type="Labels"><Labels/></Actor>
