<Game id="text"/>
