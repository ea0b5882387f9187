<Game id="scripting" title="Scripting tests" gravity="900"/>
