<Game id="players-tests" width="320" height="180" gravity="0" start="levels/cellar.xml" players="3">
  <Action name="join" player="2" keys="RightShift"/>
  <Action name="left" player="2" keys="Left"/>
  <Action name="right" player="2" keys="Right"/>
  <Action name="attack" player="2" keys="RightCtrl"/>
  <Global type="Party"/>
</Game>
