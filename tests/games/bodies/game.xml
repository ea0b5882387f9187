<Game id="bodies" title="Bodies" start="levels/yard.xml"/>
