<Game id="api" gravity="0" script_seconds="60"/>
