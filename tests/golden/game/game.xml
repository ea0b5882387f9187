<Game id="golden" title="Golden scenes" start="levels/tumble.xml"/>
