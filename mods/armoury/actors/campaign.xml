<Actors>
  <Patch type="Campaign">
    <Campaign><Insert file="levels/armoury_range.xml" before="levels/grotto.tmx"/></Campaign>
  </Patch>

  <Patch level="levels/grotto.tmx">
    <Spawn type="HarpoonBundle" x="920" y="309"/>
  </Patch>

  <Patch level="levels/vault.xml">
    <Spawn type="HarpoonBundle" x="104" y="184"/>
  </Patch>

  <Patch level="levels/ship.xml">
    <Spawn type="HarpoonBundle" x="344" y="214"/>
    <Spawn type="HarpoonBundle" x="2264" y="230"/>
  </Patch>

  <Patch level="levels/flagship.xml">
    <Spawn type="HarpoonBundle" x="38" y="116"/>
    <Spawn type="HarpoonBundle" x="346" y="116"/>
  </Patch>
</Actors>
