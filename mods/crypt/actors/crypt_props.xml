<Actors>
  <Actor type="CryptSoul" parent="Item" tags="crypt_soul">
    <Mover width="8" height="16" layer="item" collides_with="tiles" gravity_scale="0.5"/>
    <Bounce/>
    <Pickup collectable="crypt_souls" score_value="50" sound="crypt/soul"/>
    <Render image="crypt/soul"/>
    <Glow color="#4fe0c8"/>
    <Tween><Track property="offset_y" from="-4" to="-1" mode="ping_pong"/></Tween>
  </Actor>

  <Actor type="CryptUrn">
    <Mover width="12" height="16" layer="prop"/>
    <Destructible/>
    <Loot items="CryptSoul" scatter="90"/>
    <Render image="crypt/urn"/>
    <Particles><Burst on="died" count="14" color="#c4552b" speed="130" gravity="600"/></Particles>
    <Sounds><Sound on="died" file="sounds/crack" pitch="1.4"/></Sounds>
  </Actor>

  <Actor type="CryptSeal" parent="Portcullis" tags="crypt_seal"><Render tint="#d8a8ff"/></Actor>

  <Actor type="CryptHeadstone" parent="Scenery"><Render image="crypt/headstone"/></Actor>
  <Actor type="CryptTomb" parent="Scenery"><Render image="crypt/tomb"/></Actor>

  <Actor type="CryptCandles" parent="Scenery">
    <Render image="crypt/candles" z="-3"/>
    <Animation fps="8"/>
    <Glow color="#f28a35"/>
  </Actor>
</Actors>
