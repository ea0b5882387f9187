-- What happens to a player who is already inside something, or is put down in it.
local stage = require "tests.std.stage"

local function standing_in(t, components, player_components)
  local cast = stage.enter(t, {
    stage.player(200, player_components or '<Health keep="true"/>'),
    stage.actor("thing", 100, 300, '<Trigger width="40" height="40"/>' .. components),
  })
  t:step(5)
  return cast.player, cast.thing
end

local function step_in(t, player)
  player:set_position(100, 306)
  t:step(5)
end

test("a waiting Pickup is taken once the player on it is hurt, but not from afar", function(t)
  local player, heart = standing_in(t, '<Pickup health="1" waits="true"/>')
  step_in(t, player)
  player:set_position(200, 306)
  t:step(2)
  player:send("damage")
  t:step(5)
  assert(heart:alive())
  player:send("heal")
  step_in(t, player)
  player:send("damage")
  t:step(2)
  t:equal({ heart:alive(), stage.health(player) }, { false, 3 })
end)

for event, component in pairs { departed = 'Teleport x="500" y="306"', exited = "Exit" } do
  test(component .. " takes a player when it is turned on underfoot", function(t)
    local player, way = standing_in(t, ('<%s active="false"/>'):format(component))
    step_in(t, player)
    t:equal(stage.count(t, event), 0)
    way:send("activate")
    t:step(5)
    t:equal(stage.count(t, event), 1)
  end)

  test(component .. " does not take a player who respawns in it", function(t)
    local player = standing_in(t, ("<%s/>"):format(component), "<Health/><Lives/>")
    player:send("checkpoint", { x = 100, y = 306 })
    player:send("kill")
    stage.await(t, "respawned")
    t:step(30)
    t:equal(stage.count(t, event), 0)
  end)
end

for event, component in pairs {
  collected = "Pickup", reached = "Checkpoint", switched_on = "Switch", exited = "Exit",
} do
  test(component .. " serves a player who is revived inside it", function(t)
    local player = standing_in(t, ("<%s/>"):format(component))
    player:send("kill")
    step_in(t, player)
    t:equal(stage.count(t, event), 0)
    player:send("revive")
    t:step(5)
    t:equal(stage.count(t, event), 1)
  end)
end

test("a Door opens for a key that is gained at it, and says `locked` once", function(t)
  local player, door = standing_in(t, '<Mover width="8" height="8"/><Door key="gold"/>')
  player:set_position(120, 306)
  t:step(30)
  require("std.lib.inventory").add_key("gold")
  t:step(2)
  t:equal({ door:get("Door").open, stage.count(t, "locked") }, { true, 1 })
end)

test("a Spring throws one who came in rising, once they fall", function(t)
  local player = standing_in(t, "<Spring/>")
  player:set_position(100, 306)
  player:get("Mover").vy = -100
  t:near(stage.await(t, "sprung"), 8, 1)
end)

test("deadly tiles hurt a player who respawns without having left them", function(t)
  local player = stage.enter(t, {
    tiles = { ["3,9"] = "^" },
    stage.player(112, '<Health/><Lives count="0"/>'),
  }).player
  stage.await(t, "respawned")
  t:near(stage.await(t, "died"), 2, 1)
  player:send("checkpoint", { x = 300, y = 306 })
  t:step(200)
  t:equal(stage.count(t, "died"), 2)
end)

test("a player who arrives in an Exit must step out before it takes them", function(t)
  local player = stage.enter(t, {
    stage.player(100),
    stage.actor("way", 100, 300, "<Trigger/><Exit/>"),
  }).player
  t:step(30)
  t:equal(stage.count(t, "exited"), 0)
  player:set_position(200, 306)
  t:step()
  step_in(t, player)
  t:equal(stage.count(t, "exited"), 1)
end)

test("Teleports that lead to points in each other move a player once", function(t)
  local cast = stage.enter(t, {
    stage.player(100),
    stage.actor("here", 100, 300, '<Trigger/><Teleport x="700" y="306"/>'),
    stage.actor("there", 700, 300, '<Trigger/><Teleport x="100" y="306"/>'),
  })
  t:step(60)
  t:equal({ stage.x(cast.player), stage.count(t, "teleported") }, { 700, 1 })
end)
