<Actor type="Churner"><Churner/></Actor>
