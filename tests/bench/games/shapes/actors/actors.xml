<Actor type="Dial"><Dial/></Actor>
