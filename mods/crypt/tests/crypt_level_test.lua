local function leave(t)
  local level = world.level()
  t:step(5)
  world.first("player"):set_position(world.with("Exit")[1]:position())
  t:step_until(function() return world.level() ~= level end)
  return world.level()
end

test("the crypt lies between the grotto and the vault", function(t)
  t:start("levels/grotto.tmx")
  local visited = {}
  repeat
    visited[leave(t)] = true
  until world.level() == "levels/vault.xml"
  assert(visited["levels/crypt.xml"])
end)

-- The ledges over the spikes: a jump starts between these two places.
local TAKE_OFFS = { { 534, 548 }, { 596, 612 }, { 664, 676 } }

local function is_take_off(x)
  for _, span in ipairs(TAKE_OFFS) do
    if x > span[1] and x < span[2] then return true end
  end
  return false
end

-- What a player would press: make for the necromancer, then the door, and cut what is in the way.
local function decide(hero)
  local mover, x, y = hero:get("Mover"), hero:position()
  local foe, tapping = hero:nearest("enemy", 34), world.tick() % 2 == 0
  local goal = foe or world.with("CryptRaiser")[1] or world.with("Exit")[1]
  local way = goal:position() < x and "left" or "right"
  if foe and mover.on_ground and math.abs(select(2, foe:position()) - y) < 16 then
    return { [way] = (way == "left") ~= (hero:facing() < 0), attack = tapping }
  end
  local leaps = mover.on_ground and (mover.on_wall or is_take_off(x)) and tapping
  return { [way] = true, jump = leaps or mover.vy < 0 }
end

test("the crypt can be finished with the controls alone, once its seal is broken", function(t)
  t:start("levels/crypt.xml")
  for _ = 1, 60 * 180 do
    if world.level() ~= "levels/crypt.xml" then break end
    local pressed = decide(world.first("player"))
    for _, action in ipairs { "left", "right", "jump", "attack" } do
      if pressed[action] then t:hold(action) else t:release(action) end
    end
    t:step()
  end
  t:equal({ #t:events("opened"), #t:events("exited") }, { 1, 1 })
end)
