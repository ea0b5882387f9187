<Game id="lights" width="1280" height="720" gravity="0" background="#807870" start="levels/halls.xml"/>
