<Game id="survivors" width="1280" height="720" gravity="0" script_seconds="30"/>
