<Game id="survivors_std" width="1280" height="720" gravity="0" start="levels/arena.xml"/>
