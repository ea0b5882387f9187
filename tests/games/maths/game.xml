<Game id="maths"/>
