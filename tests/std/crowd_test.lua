-- Swarm, and Patrol seen from above.
local stage = require "tests.std.stage"

local function actor(name, x, y, size, components, tags)
  local mover = ('<Mover width="%s" height="%s"/>'):format(size, size)
  return stage.actor(name, x, y, mover .. (components or ""), tags)
end

local function hero(name, x, y) return actor(name, x, y, 12, '<Health keep="true"/>', "player") end

--- A wall down column 12, with these tiles in it.
local function wall(gaps)
  local tiles = {}
  for row = 0, 9 do tiles["12," .. row] = gaps[row] or "#" end
  return tiles
end

local function scene(count, size, tiles, ...)
  local list = { gravity = 0, tiles = tiles, ... }
  for i = 0, count - 1 do
    list[#list + 1] = actor("e" .. i, 60 + i % 10 * 30, 30 + i // 10 * 30, size,
      '<Swarm speed="120"/>', "enemy")
  end
  return list
end

local function all_past(x)
  return function()
    for _, enemy in ipairs(world.tagged("enemy")) do
      if stage.x(enemy) < x then return false end
    end
    return true
  end
end

local function least_gap()
  local least = math.huge
  for _, enemy in ipairs(world.tagged("enemy")) do
    least = math.min(least, enemy:distance_to(enemy:nearest("enemy")))
  end
  return least
end

for _, size in ipairs { 8, 13, 20, 27, 32 } do
  test(("a swarm of size %d gets through a doorway of one tile"):format(size), function(t)
    for _, hero_y in ipairs { 112, 250 } do
      stage.enter(t, scene(30, size, wall { [3] = "." }, hero("hero", 760, hero_y)))
      t:step_until(all_past(416), 2400)
    end
  end)
end

test("a swarm surrounds its target, keeps apart and does not tremble", function(t)
  local cast = stage.enter(t, scene(60, 12, nil, hero("hero", 600, 160)))
  t:step(900)
  assert(least_gap() > 9)
  local behind, before, reversals = 0, {}, 0
  for _ = 1, 60 do
    t:step()
    for _, enemy in ipairs(world.tagged("enemy")) do
      local mover, last = enemy:get("Mover"), before[enemy] or { 0, 0 }
      if mover.vx * last[1] + mover.vy * last[2] < 0 then reversals = reversals + 1 end
      before[enemy] = { mover.vx, mover.vy }
    end
  end
  for _, enemy in ipairs(world.tagged("enemy")) do
    assert(enemy:distance_to(cast.hero) < 100)
    if stage.x(enemy) > 600 then behind = behind + 1 end
  end
  assert(behind >= 10 and reversals == 0, ("%d behind, %d reversals"):format(behind, reversals))
end)

test("a heap on one spot spreads out", function(t)
  local list = { gravity = 0, hero("hero", 480, 160) }
  for i = 1, 150 do list[i + 1] = actor("e" .. i, 480, 160, 8, "<Swarm/>", "enemy") end
  stage.enter(t, list)
  t:step(300)
  assert(least_gap() > 5)
end)

test("it waits at a shut door or a wall, and sets out when that opens", function(t)
  local door = stage.actor("door", 400, 112, '<Mover width="32" height="32" solid="true"/><Door/>')
  local cast = stage.enter(t, scene(5, 12, wall { [3] = "." }, hero("hero", 760, 200), door))
  t:step(30)
  t:equal(stage.x(cast.e0), 60)
  cast.door:send("activate")
  t:step_until(all_past(416), 900)
  cast.door:send("deactivate")
  cast.hero:set_position(60, 280)
  t:step(120)
  assert(all_past(416)())
  physics.set_tile(400, 280, "empty")
  t:step_until(function() return cast.hero:nearest("enemy", 20) end, 900)
end)

test("it goes to the nearest living target by the way, and not by the line", function(t)
  local cast = stage.enter(t, {
    gravity = 0, tiles = wall { [9] = "." }, hero("hidden", 440, 40), hero("open", 100, 40),
    actor("bat", 360, 40, 12, '<Swarm speed="200"/>'),
  })
  t:step_until(function() return cast.bat:distance_to(cast.open) < 8 end, 120)
  cast.open:send("kill")
  t:step_until(function() return cast.bat:distance_to(cast.hidden) < 8 end, 400)
  t:equal({ stage.count(t, "run_down") > 0, stage.count(t, "run_up") > 0 }, { true, true })
end)

test("out of range it patrols, and a blow or death stops it", function(t)
  local cast = stage.enter(t, {
    gravity = 0, hero("hero", 800, 160),
    actor("guard", 200, 160, 12,
      '<Patrol range="20"/><Swarm range="150"/><Stagger/><Health keep="true"/>'),
  })
  local least, most = stage.extent(t, 200, stage.x, cast.guard)
  assert(least < 185 and most > 215 and most < 225)
  cast.hero:set_position(340, 160)
  t:step_until(function() return stage.x(cast.guard) > 260 end)
  cast.guard:send("damage", { source = cast.hero })
  t:step(10)
  assert(cast.guard:get("Mover").vx < 0)
  t:step_until(function() return stage.x(cast.guard) > 280 end)
  cast.guard:send("kill")
  t:step(2)
  least, most = stage.extent(t, 30, stage.x, cast.guard)
  t:equal(least, most)
end)

test("nobody is jostled into deadly tiles", function(t)
  local tiles = {}
  for row = 0, 9 do tiles["12," .. row] = row == 4 and "..." or "^^^" end
  stage.enter(t, scene(40, 12, tiles, hero("hero", 760, 200)))
  t:step_until(all_past(480), 2400)
  t:equal(stage.count(t, "touched_deadly"), 0)
end)

test("without tiles it goes round solid actors", function(t)
  t:level('<Level gravity="0">' .. hero("hero", 300, 0) .. actor("bat", -300, 5, 12, "<Swarm/>")
    .. stage.actor("rock", 0, 0, '<Mover width="40" height="200" solid="true"/>') .. "</Level>")
  t:step_until(function() return world.find("bat"):distance_to(world.find("hero")) < 8 end, 900)
end)

test("seen from above, a Patrol walks up and down between walls, or within its range", function(t)
  local cast = stage.enter(t, {
    gravity = 0, tiles = { ["3,1"] = "#" },
    actor("free", 112, 310, 20, '<Patrol axis="y" speed="200"/>'),
    actor("bound", 300, 160, 20, '<Patrol axis="y" range="30" pause="0.2"/>'),
  })
  t:equal({ stage.extent(t, 400, stage.y, cast.free) }, { 74, 310 })
  local least, most = stage.extent(t, 400, stage.y, cast.bound)
  t:near(least, 130, 2)
  t:near(most, 190, 2)
  assert(stage.count(t, "run_up", cast.free) > 1 and stage.count(t, "idle_down", cast.bound) > 0)
  t:equal(stage.x(cast.bound), 300)
end)
