<Game id="made-tests"/>
