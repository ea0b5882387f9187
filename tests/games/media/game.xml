<Game id="media-tests" title="Media tests" width="320" height="180" background="#203040">
  <Action name="dash" keys="LeftShift MouseRight" buttons="righttrigger"/>
</Game>
