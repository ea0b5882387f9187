local stage = require "tests.std.stage"

local ISLAND = "#....######..................#" -- from x = 160 to 352

local function vx(actor)
  return actor:get("Mover").vx
end

test("Patrol turns at walls", function(t)
  local rat = stage.enter(t, { stage.walker("rat", 100, '<Patrol speed="400"/>') }).rat
  t:equal({ stage.extent(t, 400, stage.x, rat) }, { 42, 918 })
  t:equal(stage.count(t, "run"), 1)
end)

test("Patrol turns at ledges at any speed, or walks off if told to", function(t)
  local cast = stage.enter(t, {
    floor = ISLAND,
    stage.walker("slow", 200, "<Patrol/>"),
    stage.walker("fast", 200, '<Patrol speed="2000"/>'),
    stage.walker("lemming", 200, '<Patrol turnAtLedges="false"/>'),
  })
  local least, most = stage.extent(t, 900, stage.x, cast.slow)
  t:near(least, 170, 2)
  t:near(most, 342, 2)
  t:equal(stage.y(cast.fast), 306)
  assert(stage.y(cast.lemming) > 400)
end)

test("Patrol keeps to its range, or between min_x and max_x", function(t)
  for _, patrol in ipairs { '<Patrol range="50"/>', '<Patrol minX="250" maxX="350"/>' } do
    local rat = stage.enter(t, { stage.walker("rat", 300, patrol) }).rat
    local least, most = stage.extent(t, 600, stage.x, rat)
    t:near(least, 250, 1)
    t:near(most, 350, 1)
  end
end)

test("Patrol pauses before it turns", function(t)
  local rat = stage.enter(t, { stage.walker("rat", 900, '<Patrol pause="1"/>') }).rat
  stage.await(t, "idle")
  t:equal(stage.await(t, "turned"), 60)
  t:equal(vx(rat), -40)
end)

test("Patrol stays on a perch narrower than itself, and does not spin", function(t)
  local perch = '<Mover width="12" height="8" solid="true" gravityScale="0"/>'
  local cast = stage.enter(t, {
    stage.actor("perch", 300, 204, perch),
    stage.actor("rat", 300, 186, '<Mover width="20" height="28"/><Patrol/>'),
  })
  t:step(300)
  t:equal(stage.y(cast.rat), 186)
  assert(stage.count(t, "turned") <= 2)
end)

test("Patrol keeps its way while it turns to shoot, or a script turns it", function(t)
  local cast = stage.enter(t, {
    stage.walker("archer", 880, '<Patrol/><Ranged aim="true" holdStill="false"/>'),
    stage.walker("turned", 880, "<Patrol/>"),
    stage.player(100),
  })
  cast.archer:send("use_ranged")
  cast.turned:set_facing(-1)
  t:step(10)
  t:equal({ cast.archer:facing(), vx(cast.archer) }, { -1, 40 })
  t:step(20)
  t:equal(cast.archer:facing(), 1)
  t:step(60)
  t:equal({ vx(cast.archer), vx(cast.turned) }, { -40, -40 })
end)

test("Patrol stops when it dies or is removed", function(t)
  local cast = stage.enter(t, {
    stage.walker("dead", 200, '<Patrol/><Health keep="true"/>'),
    stage.walker("freed", 300, "<Patrol/>"),
  })
  cast.dead:send("kill")
  cast.freed:remove("Patrol")
  t:step(2)
  t:equal({ vx(cast.dead), vx(cast.freed) }, { 0, 0 })
end)

test("Sight spots in front and in the open, and forgets", function(t)
  local cast = stage.enter(t, {
    tiles = { ["12,9"] = "#" },
    stage.walker("guard", 300, "<Sight/><Health/>"),
    stage.player(250),
  })
  for _, hidden in ipairs { 250, 440, 600 } do
    cast.player:set_position(hidden, 306)
    t:step(20)
  end
  t:equal(stage.count(t, "spotted"), 0)
  cast.player:set_position(360, 306)
  stage.await(t, "spotted", cast.guard, 8)
  cast.player:set_position(440, 306)
  t:near(stage.await(t, "lost"), 60, 7)
  cast.guard:send("damage", { source = cast.player })
  stage.await(t, "spotted", cast.guard, 1)
end)

test("Chase takes over from Patrol, stops at a ledge, and hands back", function(t)
  local cast = stage.enter(t, {
    floor = "#....######.##...............#",
    stage.walker("guard", 260, "<Patrol/><Sight/><Chase/>"),
    stage.player(410),
  })
  t:step(15)
  t:equal(vx(cast.guard), 80)
  t:step(120)
  t:equal({ vx(cast.guard), stage.y(cast.guard) }, { 0, 306 })
  cast.player:destroy()
  t:step(15)
  t:equal(vx(cast.guard), -40)
end)

test("Chase jumps a wall", function(t)
  local cast = stage.enter(t, {
    tiles = { ["12,9"] = "#" },
    stage.walker("dog", 350, '<Sight throughWalls="true"/><Chase jumpHeight="48"/>'),
    stage.player(480),
  })
  t:step(200)
  t:near(stage.x(cast.dog), 480, 5)
end)

test("Chase goes for the nearest player when an alarm sends spotted", function(t)
  local alarm = '<Cycle/><Relay><On event="activate" send="spotted" to="dog"/></Relay>'
  local cast = stage.enter(t, {
    stage.actor("alarm", 0, 0, alarm),
    stage.walker("dog", 400, "<Chase/>"),
    stage.player(300),
  })
  t:step(120)
  t:near(stage.x(cast.dog), 304, 1)
end)

test("Removing Chase in mid-chase gives the actor back to Patrol", function(t)
  local guard = stage.enter(t, {
    stage.walker("guard", 260, "<Patrol/><Sight/><Chase/>"),
    stage.player(400),
  }).guard
  t:step(15)
  guard:remove("Chase")
  t:step(2)
  t:equal(vx(guard), 40)
end)

test("Flee overrules Chase once it is wounded", function(t)
  local cast = stage.enter(t, {
    stage.walker("coward", 400, '<Health max="4"/><Sight/><Chase/><Flee below="0.5"/>'),
    stage.player(520),
  })
  t:step(20)
  t:equal(vx(cast.coward), 80)
  cast.coward:send("damage", { amount = 2 })
  t:step(3)
  t:equal(vx(cast.coward), -90)
  t:step(300)
  t:near(stage.x(cast.coward), 355, 5)
end)

test("Flying waves to and fro, dives at a player and returns to its height", function(t)
  local cast = stage.enter(t, {
    stage.actor("bat", 300, 200, '<Mover width="16" height="16"/><Flying/><Sight/><Chase/>'),
    stage.player(800),
  })
  local left, right = stage.extent(t, 400, stage.x, cast.bat)
  t:near(left, 236, 1)
  t:near(right, 364, 1)
  cast.player:set_position(300, 306)
  t:step_until(function() return cast.bat:distance_to(cast.player) < 8 end)
  cast.player:destroy()
  t:step(200)
  local top, bottom = stage.extent(t, 100, stage.y, cast.bat)
  t:near(top, 192, 1)
  t:near(bottom, 208, 1)
end)

test("Attacker shoots from afar, closes in, and then strikes", function(t)
  local cast = stage.enter(t, {
    stage.walker("guard", 300, [[<Health/><Patrol/><Sight/><Chase distance="24" speed="50"/>
      <Melee/><Ranged/><Attacker/>]]),
    stage.player(450, '<Health max="99"/>'),
  })
  stage.await(t, "shoot")
  t:step(5)
  t:equal(vx(cast.guard), 0)
  stage.await(t, "attack")
  t:near(stage.await(t, "attack"), 60, 1)
  t:step(10)
  t:equal(99 - stage.health(cast.player), stage.count(t, "shoot") + 2)
end)

test("A blow cuts an enemy's attack short", function(t)
  local cast = stage.enter(t, {
    stage.walker("guard", 300, '<Health/><Stagger/><Melee windup="0.5" duration="1"/><Patrol/>'),
    stage.player(330, "<Health/>"),
  })
  cast.guard:send("use_melee")
  t:step(10)
  cast.guard:send("damage", { source = cast.player })
  t:step(60)
  t:equal({ stage.count(t, "struck"), vx(cast.guard) }, { 0, 40 })
end)

test("PathFollower walks round a wall to the player, or to a point", function(t)
  local tiles = {}
  for row = 3, 9 do
    tiles["10," .. row] = "#"
  end
  local cast = stage.enter(t, {
    tiles = tiles,
    stage.walker("ghoul", 250, '<PathFollower speed="120"/>'),
    stage.player(450),
  })
  t:step_until(function() return cast.ghoul:distance_to(cast.player) < 4 end)
  t:step(5)
  cast.player:destroy()
  cast.ghoul:send("go_to", { x = 100, y = 250 })
  stage.await(t, "arrived")
  t:step(5)
  t:near(stage.x(cast.ghoul), 100)
  t:near(stage.y(cast.ghoul), 250)
end)

test("Attacker strikes from as far as its Melee reaches, whatever its size", function(t)
  local giant = '<Mover width="80" height="80"/><Sight/><Attacker/><Melee reach="30"/>'
  local cast = stage.enter(t, {
    stage.actor("giant", 200, 280, giant),
    stage.player(285, "<Health/>"),
  })
  t:step(60)
  t:equal(stage.count(t, "attack"), 0)
  cast.player:set_position(275, stage.y(cast.player))
  stage.await(t, "hurt", cast.player, 60)
end)

test("an actor falls again when what held it up is removed", function(t)
  for _, name in ipairs { "Flying", "Kinematic", "PathFollower", "TopDownController" } do
    local bird = stage.enter(t, {
      stage.actor("bird", 300, 100, ('<Mover width="20" height="20"/><%s/>'):format(name)),
    }).bird
    t:step(30)
    t:near(stage.y(bird), 100, 10)
    bird:remove(name)
    t:step(90)
    t:equal(stage.y(bird), stage.FLOOR - 10, name)
  end
end)

test("a behaviour that is added late learns who is seen, and who is in control", function(t)
  local guard = stage.enter(t, {
    stage.walker("guard", 200, '<Sight range="400"/><Health keep="true"/>'),
    stage.player(500),
  }).guard
  stage.await(t, "spotted")
  guard:add("Chase", { speed = 70 })
  t:step(5)
  t:equal(vx(guard), 70)
  guard:add("Patrol")
  t:step(10)
  t:equal({ vx(guard), guard:get("Patrol").overruled }, { 70, { Chase = "sibling" } })
end)

test("a behaviour that is added to a corpse leaves it lying", function(t)
  local rat = stage.enter(t, { stage.walker("rat", 200, '<Health keep="true"/>') }).rat
  rat:send("kill")
  t:step()
  rat:add("Patrol")
  t:step(5)
  t:equal(vx(rat), 0)
end)
