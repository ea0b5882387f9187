<Game id="scripting" title="Scripting tests" gravity="900" script_seconds="60"/>
