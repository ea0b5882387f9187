<Actor type="Coin">
  <Trigger type="circle" radius="8"/>
  <Pickup score_value="10"/>
  <Shape color="#ffd75e" round="true" size="14"/>
</Actor>
