local stage = require "tests.std.stage"

local SLAB = '<Mover width="64" height="8" oneWay="true"/>'
local WALL = '<Mover width="16" height="64"/>'

-- A player standing on a slab whose top is at y = 196.
local function rider(t, components, player_components)
  local cast = stage.enter(t, {
    stage.actor("slab", 300, 200, SLAB .. components),
    stage.player(300, player_components),
  })
  cast.player:set_position(300, 180)
  return cast.player, cast.slab
end

test("Kinematic goes to and fro for ever without drifting, and carries a rider", function(t)
  local player, slab = rider(t, '<Kinematic path="100,0 100,-70" speed="70"/>')
  t:step(20)
  local offset = stage.x(player) - stage.x(slab)
  local least, most = stage.extent(t, 3000, stage.x, slab)
  t:near(least, 300)
  t:near(most, 400)
  t:near(stage.x(player) - stage.x(slab), offset, 0.01)
  local order = {}
  for index = 1, 5 do
    order[index] = t:events("arrived")[index].index
  end
  t:equal(order, { 1, 2, 1, 0, 1 })
end)

test("Kinematic loops, pauses at each point, and stops when deactivated", function(t)
  local _, slab = rider(t, '<Kinematic path="0,0 60,0 60,60" mode="loop" pause="0.5"/>')
  t:step(400)
  local arrivals = t:events("arrived")
  t:equal({ arrivals[4].index, arrivals[3].tick - arrivals[2].tick }, { 1, 90 })
  slab:send("deactivate")
  t:step()
  local least, most = stage.extent(t, 100, stage.x, slab)
  t:equal(least, most)
end)

test("Kinematic can move only while it is ridden", function(t)
  local player, slab = rider(t, '<Kinematic path="400,0" ride="hold"/>')
  t:step(60)
  player:set_position(100, 306)
  t:step(3)
  local x = stage.x(slab)
  t:step(60)
  assert(x > 340 and stage.x(slab) == x)
end)

test("Kinematic moves a rigid body", function(t)
  local components = '<Physics/><Kinematic path="90,0" mode="once"/>'
  local box = stage.enter(t, { stage.actor("box", 300, 200, components) }).box
  t:step(200)
  t:near(stage.x(box), 390, 0.01)
  t:near(stage.y(box), 200, 0.01)
end)

test("Cycle turns spikes on and off under a player who stands still", function(t)
  local cast = stage.enter(t, {
    stage.actor("spikes", 100, 300, [[<Trigger/><Hazard cooldown="9"/>
      <Cycle delay="1" onTime="0.5" offTime="1"/>]]),
    stage.player(100, "<Health/>"),
  })
  t:step(200)
  local hurts = t:events("hurt", cast.player)
  t:equal({ #hurts, hurts[1].tick, hurts[2].tick }, { 2, 60, 150 })
end)

test("TimedPlatform warns, drops its rider and comes back", function(t)
  local player, slab = rider(t, '<Render/><TimedPlatform onTime="1" offTime="1"/>')
  t:equal(stage.await(t, "flicker"), 36)
  t:equal(stage.y(player), 182)
  t:step(70)
  t:equal({ stage.y(player), slab:get("Render").visible }, { 306, false })
  stage.await(t, "appear")
  t:equal({ slab:get("Mover").one_way, slab:get("Render").alpha }, { true, 1 })
end)

test("CrumblingPlatform gives way only after a step, and comes back", function(t)
  local player, slab = rider(t, '<CrumblingPlatform respawn="1"/>')
  stage.await(t, "crumble")
  t:equal(stage.await(t, "vanish"), 30)
  t:step(200)
  t:equal({ stage.y(player), slab:get("Mover").one_way }, { 306, true })
  t:equal(stage.count(t, "crumble"), 1)
end)

test("Spring throws a player its height, whether or not jump is held", function(t)
  local player = rider(t, '<Spring height="120"/>', "<Controller/>")
  world.find("slab"):get("Mover").gravity_scale = 0
  stage.await(t, "sprung")
  t:near(182 - stage.extent(t, 50, stage.y, player), 120, 1)
  t:hold("jump")
  stage.await(t, "sprung")
  t:near(182 - stage.extent(t, 50, stage.y, player), 120, 1)
end)

test("Spring without a body throws whoever walks into it", function(t)
  local cast = stage.enter(t, {
    stage.actor("spring", 200, 310, "<Spring/>"),
    stage.walker("rat", 150, "<Patrol/>"),
  })
  stage.await(t, "sprung")
  t:near(306 - stage.extent(t, 50, stage.y, cast.rat), 160, 1)
end)

test("Conveyor carries while it is active", function(t)
  local player, slab = rider(t, '<Conveyor speed="-30"/>')
  t:step(10)
  local from = stage.x(player)
  t:step(30)
  slab:send("deactivate")
  t:step(30)
  t:near(stage.x(player) - from, -15, 0.6)
end)

test("Switch opens a Door, which closes again after reset_time", function(t)
  local cast = stage.enter(t, {
    stage.player(250, "<Controller/>"),
    stage.actor("lever", 200, 300, '<Switch target="gate" action="up" resetTime="2"/>'),
    stage.actor("gate", 300, 288, WALL .. "<Door/>"),
  })
  t:hold("right")
  t:step(30)
  t:equal(stage.x(cast.player), 282)
  t:release()
  cast.player:set_position(200, 306)
  t:step(10)
  t:equal(stage.count(t, "opened"), 0)
  t:press("up")
  t:hold("right")
  t:near(stage.await(t, "closed"), 120, 1)
  assert(stage.x(cast.player) > 400)
end)

test("Switch toggles at blows, or holds under a weight", function(t)
  local cast = stage.enter(t, {
    stage.player(100),
    stage.actor("eye", 500, 100, '<Switch by="hit" mode="toggle" targetTag="a"/>'),
    stage.actor("plate", 100, 310, '<Switch mode="hold" targetTag="b"/>'),
    stage.actor("a", 700, 100, WALL .. "<Door/>", "a"),
    stage.actor("b", 800, 100, WALL .. "<Door/>", "b"),
  })
  for _, open in ipairs { true, false } do
    world.spawn("Shot", 450, 100)
    t:step(20)
    t:equal({ cast.a:get("Door").open, cast.b:get("Door").open }, { open, open })
    cast.player:set_position(300, 306)
  end
end)

test("Door stays locked without its key, and uses the key up", function(t)
  local cast = stage.enter(t, {
    stage.player(250, "<Controller/>"),
    stage.actor("key", 100, 300, '<Trigger/><Pickup key="gold"/>'),
    stage.actor("gate", 300, 288, WALL .. '<Door key="gold"/>'),
  })
  t:hold("right")
  stage.await(t, "locked")
  cast.player:set_position(90, 306)
  t:step(120)
  assert(stage.x(cast.player) > 350)
  t:equal(world.data.keys, {})
end)

test("Teleports that lead to each other move a player once", function(t)
  local cast = stage.enter(t, {
    stage.player(100),
    stage.actor("here", 100, 300, '<Trigger/><Teleport to="there"/>'),
    stage.actor("there", 700, 300, '<Trigger/><Teleport to="here"/>'),
  })
  t:step(60)
  t:equal({ stage.x(cast.player), stage.count(t, "teleported") }, { 700, 1 })
end)

test("Exit waits to be activated, and then carries the player to another level", function(t)
  local cast = stage.enter(t, {
    stage.player(100, "<Health/><Lives/>"),
    stage.actor("way", 100, 300, [[<Trigger/>
      <Exit level="tests/std/second_level.xml" at="door" carry="true" active="false"/>]]),
  })
  t:step(10)
  t:equal(stage.count(t, "exited"), 0)
  cast.way:send("activate")
  t:step(3)
  t:equal({ cast.way:alive(), cast.player:position() }, { false, 40, 50 })
  cast.player:set_position(0, 0)
  cast.player:send("kill")
  stage.await(t, "respawned")
  t:equal({ cast.player:position() }, { 40, 50 })
end)

test("FallLimit kills below the level", function(t)
  local cast = stage.enter(t, {
    floor = ("."):rep(30),
    stage.walker("rat", 100, "<Health/><FallLimit/>"),
    stage.walker("gem", 100, "<FallLimit/>"),
  })
  t:step(60)
  t:equal({ cast.rat:alive(), cast.gem:alive(), stage.count(t, "died") }, { false, false, 1 })
end)

test("Relay sends, spawns and delays", function(t)
  local cast = stage.enter(t, {
    stage.actor("relay", 100, 100, [[<Relay>
      <On event="go" send="late" delay="1"/><On event="go" send="soon" delay="0.5" tag="ear"/>
      <On event="go" send="now" to="other" spawn="ParticleCloud"/></Relay>]]),
    stage.actor("other", 0, 0, "", "ear"),
  })
  t:step()
  cast.relay:send("go")
  t:step(0)
  t:equal({ stage.count(t, "now", cast.other), world.count() }, { 1, 3 })
  t:step(70)
  t:equal(t:events("soon", cast.other)[1].tick, 31)
  t:equal(t:events("late", cast.relay)[1].tick, 61)
end)

test("a platform whose timing is removed while it is gone comes back", function(t)
  local peg = stage.enter(t, {
    stage.actor("peg", 200, 200, '<Mover/><Render/><TimedPlatform delay="5"/>'),
  }).peg
  t:step()
  peg:remove("TimedPlatform")
  t:equal({ peg:get("Mover").solid, peg:get("Render").visible }, { true, true })
end)
