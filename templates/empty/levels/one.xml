<Level>
  <Actor type="Greeting" name="greeting" x="320" y="190">
    <Label text="Edit levels/one.xml, and save." scale="2" wrap="600"/>
  </Actor>
</Level>
