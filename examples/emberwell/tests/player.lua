-- Plays as a person would: by the actions, the mouse and typing alone.
local combat = require "std.lib.combat"
local maths = require "std.lib.maths"
local players = require "std.lib.players"
local screen = require "std.ui.testing"

local player = {}

local STRIDE = 5 -- pixels that a hero goes between two decisions

local function steer(t, number, dx, dy)
  for action, push in pairs { left = -dx, right = dx, up = -dy, down = dy } do
    if push > 0.2 then t:hold(action, 1, number) else t:release(action, number) end
  end
end

local function way_to(hero, target)
  local x, y = hero:position()
  local goal_x, goal_y = target:position()
  -- It stops short of what is solid, which is near enough to use it.
  local mover = target:get("Mover")
  if mover and mover.solid then goal_y = goal_y + mover.height / 2 + 10 end
  local corners = physics.find_path(x, y, goal_x, goal_y, { width = 12, height = 12 })
  for _, corner in ipairs(corners or {}) do
    local dx, dy, distance = maths.direction(corner.x - x, corner.y - y)
    if distance > STRIDE then return dx, dy end
  end
  return hero:direction_to(target)
end

local function is_walled_off(hero, foe)
  local x, y = hero:position()
  return physics.raycast(x, y, foe:position())
end

local function act(t, number, target)
  local hero = players.actor(number)
  local health, foe = hero:get("Health"), combat.nearest_living(hero, "enemy", 44)
  for _, action in ipairs { "attack", "cast", "drink" } do t:release(action, number) end
  if health.current <= health.max - 3 then t:hold("drink", 1, number) end
  if not foe or is_walled_off(hero, foe) then return steer(t, number, way_to(hero, target)) end
  -- It turns to a foe that is close, and lets it come.
  local dx, dy = hero:direction_to(foe)
  local aim_x, aim_y = hero:get("Melee"):direction()
  local stands = dx * aim_x + dy * aim_y > 0.8 and hero:distance_to(foe) < 34
  steer(t, number, stands and 0 or dx, stands and 0 or dy)
  t:hold(world.tick() % 5 == 0 and "cast" or "attack", 1, number)
end

---Every hero makes for the target, and fights what is in the way, until `is_done`. False if they
---are beaten, and wake in town.
function player.advance(t, target, is_done)
  for _ = 1, 4000 do
    if screen.find("wake") then
      t:release()
      screen.click(t, "wake")
      player.arrive(t)
      return false
    elseif is_done() then
      t:release()
      return true
    end
    for _, number in ipairs(input.players()) do act(t, number, target) end
    t:step(3)
  end
  error("never reached " .. target:type())
end

function player.use(t, target)
  local is_reached = player.advance(t, target, function()
    return maths.contains(target:get("Trigger"):overlapping(), players.actor(1))
      and not combat.is_dead(players.actor(1))
  end)
  if is_reached then t:press("use") end
  t:step(2)
  return is_reached
end

---Waits until the screen is uncovered in the next level.
function player.arrive(t)
  t:step(2)
  t:step_until(function() return not world.with("Transition")[1] end)
  t:draw()
end

---Reads a conversation to its end, and gives these answers.
function player.talk(t, ...)
  local answers = { ... }
  t:step_until(function() return screen.find("words") end, 900)
  while screen.find("words") do
    if screen.find("answers") then
      screen.click(t, "answers", table.remove(answers, 1))
    else
      t:press("use")
    end
    t:step(3)
  end
  t:equal(answers, {})
end

---Clicks these rows of the standard screens, one after another.
function player.choose(t, ...)
  for _, row in ipairs { ... } do
    screen.click(t, "menu", row)
    t:step(2)
  end
end

function player.begin(t, name)
  player.choose(t, "new_game")
  t:type(name)
  screen.click(t, "begin")
  player.talk(t, "I will.")
end

---A ware that is sold or too dear is refused.
function player.buy(t, seller, ...)
  player.use(t, world.find(seller))
  player.talk(t, "Show me your wares.")
  for _, ware in ipairs { ... } do screen.click(t, "wares", ware) end
  screen.click(t, "leave")
  t:step(2)
end

return player
