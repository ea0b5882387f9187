<Actors>
  <Patch type="Fox">
    <CryptLantern/>
    <Sounds><Sound on="crypt_mended" file="sounds/heal" pitch="1.3"/></Sounds>
    <Particles>
      <Burst on="crypt_mended" count="16" color="#4fe0c8" radius="12" speed="20" gravity="-140"/>
    </Particles>
  </Patch>

  <Patch type="Skeleton"><Loot><Drop type="CryptSoul"/></Loot></Patch>

  <Patch type="Hud">
    <Hud>
      <Slot name="crypt_souls" corner="top_right" image="crypt/soul"
            value="collectables.crypt_souls"/>
    </Hud>
  </Patch>

  <Patch type="Campaign">
    <Campaign><Insert file="levels/crypt.xml" before="levels/vault.xml"/></Campaign>
  </Patch>
</Actors>
