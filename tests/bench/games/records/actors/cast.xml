<Actor type="Archivist"><Archivist/></Actor>
