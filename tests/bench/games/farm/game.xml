<Game id="farm" width="1280" height="720" background="#000000" gravity="0" start="levels/farm.xml"/>
