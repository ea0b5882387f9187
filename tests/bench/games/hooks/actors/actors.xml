<Actor type="Unit"><Health max="9"/><Bar/></Actor>
