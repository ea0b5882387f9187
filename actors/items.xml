<Actors>
  <Actor type="Item" tags="item">
    <Trigger detects="player"/>
    <Pickup/>
    <Render z="2" glow="0.85"/>
    <Animation fps="9"/>
    <Relay><On event="collected" spawn="Sparkle"/></Relay>
  </Actor>

  <Actor type="Coin" parent="Item">
    <Pickup score_value="100" sound="sounds/coin"/>
    <Render image="items/coin"/>
    <Animation><Clip name="spin" frames="1 1 1 2 3 4 5 6" fps="12"/></Animation>
  </Actor>

  <Actor type="Gem" parent="Item">
    <Pickup score_value="500" sound="sounds/gem"/>
    <Render image="items/gem"/>
  </Actor>

  <Actor type="Heart" parent="Item">
    <Pickup health="2" waits="true" sound="sounds/heal"/>
    <Render image="items/heart"/>
  </Actor>

  <Actor type="ExtraLife" parent="Item">
    <Pickup lives="1" sound="sounds/power"/>
    <Render image="interface/life"/>
    <Glow color="#ff8a6b"/>
    <Tween><Track property="offset_y" from="-2" to="1" mode="ping_pong"/></Tween>
  </Actor>

  <Actor type="Knives" parent="Item">
    <Pickup ammo="5" ammo_kind="knives" sound="sounds/key"/>
    <Render image="items/knives"/>
  </Actor>

  <Actor type="Chilli" parent="Item">
    <Pickup power_up="strength" factor="3" duration="15" sound="sounds/power"/>
    <Render image="items/chilli"/>
  </Actor>

  <Actor type="Key" parent="Item">
    <Pickup key="gold" sound="sounds/key"/>
    <Render image="items/key"/>
    <Glow color="#ffc247"/>
  </Actor>

  <!-- Loot has weight, so that it leaps out and bounces. -->
  <Actor type="DroppedCoin" parent="Coin">
    <Mover layer="item" collides_with="tiles"/>
    <Bounce/>
  </Actor>

  <Actor type="DroppedGem" parent="Gem">
    <Mover width="12" height="12" layer="item" collides_with="tiles"/>
    <Bounce/>
  </Actor>

  <Actor type="DroppedHeart" parent="Heart">
    <Mover width="12" height="12" layer="item" collides_with="tiles"/>
    <Bounce/>
  </Actor>
</Actors>
