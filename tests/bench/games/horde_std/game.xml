<Game id="horde_std" title="Horde, from standard components" start="levels/floors.xml"/>
