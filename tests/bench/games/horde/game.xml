<Game id="horde" title="Horde" start="levels/floors.xml"/>
