<Game id="swarm" width="1280" height="720" gravity="0" start="levels/field.xml"/>
