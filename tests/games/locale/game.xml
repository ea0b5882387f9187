<Game id="locale"/>
