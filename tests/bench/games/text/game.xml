<Game id="text" title="Text" width="1280" height="720"/>
