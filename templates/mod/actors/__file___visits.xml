<Actors>
  <!-- Brings the enemy into any game. -->
  <Actor type="__Name__Visits">
    <__Name__Visits enemy="__Name__"/>
  </Actor>

  <!-- To place it yourself, or to change what the game has, use patches:
  <Patch level="levels/one.xml"><Spawn type="__Name__" x="400" y="100"/></Patch>
  <Patch type="Player"><Health max="9"/></Patch>
  -->
</Actors>
