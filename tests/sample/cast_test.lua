local function first_of(type)
  for _, actor in ipairs(world.actors()) do
    if actor:type() == type then return actor end
  end
end

-- Enters a level with the player standing in a cell.
local function stand(t, level, column, row)
  t:start(level)
  local player = world.first("player")
  player:set_position(column * 16 + 8, row * 16 - 12)
  t:step(5)
  return player
end

test("in the cove, coins score, the crab hurts and crates can be shoved", function(t)
  local player = stand(t, "levels/cove.xml", 8, 14)
  t:hold("right")
  t:hold("jump")
  t:step_until(function() return (world.data.score or 0) >= 100 end)
  t:release("jump")
  t:step_until(function() return player:get("Health").current == 4 end)
  t:equal(t:events("hurt", player)[1].source:type(), "Crab")
  local crate = first_of("BigCrate")
  local x = crate:position()
  t:step_until(function() return crate:position() > x + 16 end)
end)

test("one knife sets off the grotto's kegs, which break the barricade", function(t)
  local player = stand(t, "levels/grotto.tmx", 43, 20)
  first_of("Skeleton"):destroy()
  local barricade = first_of("Barricade")
  t:press("throw")
  t:step_until(function() return not barricade:alive() end)
  t:equal(#t:events("exploded"), 3)
  t:equal(player:get("Health").current, 5)
end)

test("the riding keg can be hit by a knife, and spills gems", function(t)
  stand(t, "levels/grotto.tmx", 113, 10)
  t:hold("jump")
  t:step(4)
  t:press("throw")
  t:step_until(function() return first_of("DroppedGem") end, 120)
end)

test("the ship's cabin stays shut without the key", function(t)
  local player = stand(t, "levels/ship.xml", 103, 15)
  t:hold("right")
  t:step(60)
  t:equal(#t:events("locked"), 1)
  assert(player:position() < 105 * 16)
end)

test("the admiral can be hurt only while he is dazed", function(t)
  t:start("levels/flagship.xml")
  local admiral = world.find("admiral")
  local function strike()
    admiral:send("damage", { amount = 1, kind = "blade" })
    t:step()
    return admiral:get("Health").current
  end
  t:equal(strike(), 18)
  t:step_until(function() return admiral:get("Admiral").state == "dazed" end)
  t:equal(strike(), 17)
end)

test("the fight goes on from a save made at any moment of any phase", function(t)
  t:start("levels/flagship.xml")
  world.data.lives = 99
  local function admiral() return world.find("admiral") end
  for _ = 1, 3 do
    for ticks = 20, 260, 60 do
      t:step(ticks)
      world.save("fight")
      t:step()
      world.load("fight")
      t:step()
      t:step_until(function() return admiral():get("Admiral").state == "dazed" end, 900)
    end
    admiral():send("damage", { amount = 6 })
  end
  t:step_until(function() return select(2, world.find("pearl"):position()) > 150 end)
end)

test("a beaten skeleton topples in its hurt frame", function(t)
  t:start("levels/ship.xml")
  first_of("Skeleton"):send("kill")
  t:step()
  t:equal(first_of("Fallen"):get("Render").frame, 11)
end)
