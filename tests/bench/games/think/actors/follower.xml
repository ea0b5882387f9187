<Actor type="Follower"><Follow speed="20"/></Actor>
