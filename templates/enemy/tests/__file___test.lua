local ROOM = [[
<Level gravity="900">
  <Tiles size="32">
    ................
    ................
    ################
  </Tiles>
  <Spawn type="__Name__" name="enemy" x="100" y="56"/>
  <Actor type="Target" name="target" tags="player" x="480" y="56"/>
</Level>]]

test("__Name__ waits while the player is far away", function(t)
  t:level(ROOM)
  t:step(120)
  local x = world.find("enemy"):position()
  t:near(x, 100)
end)

test("__Name__ hops towards a player in sight", function(t)
  t:level(ROOM)
  world.find("target"):set_position(250, 56)
  t:step_until(function() return world.find("enemy"):position() > 150 end)
end)

test("__Name__ darts at a player when there is no gravity", function(t)
  t:level(ROOM)
  world.gravity = 0
  world.find("target"):set_position(100, -100)
  t:step_until(function()
    local _, y = world.find("enemy"):position()
    return y < 0
  end)
end)
