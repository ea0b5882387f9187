<Game id="physics-tests"/>
