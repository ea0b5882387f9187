<Game id="interface" width="384" height="216" gravity="0" players="2">
  <Action name="bag" keys="I" buttons="y"/>
</Game>
