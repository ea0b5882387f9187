<Game id="offscreen" title="Off the screen" width="640" height="360"/>
