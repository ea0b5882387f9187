<Actor type="Sprite"><Render image="gradient"/></Actor>
