<Game id="world-tests"/>
