<Actor type="Driver"><Driver/></Actor>
