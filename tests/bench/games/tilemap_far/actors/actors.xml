<Actor type="Eye"><Eye/></Actor>
