<Game id="danmaku" width="1280" height="720" background="#000000" gravity="0"/>
