-- Movers without weight, as all are when seen from above.
local stage = require "tests.stage"
local spawn, at = stage.spawn, stage.at

local WAYS = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }

local function floor_plan(t, rows)
  stage.tiles(t, rows)
  world.gravity = 0
end

local ROOM = "#######\n" .. ("#.....#\n"):rep(5) .. "#######"

test("nobody rides a solid that they lean on, from any side", function(t)
  for _, way in ipairs(WAYS) do
    t:level '<Level gravity="0"/>'
    local solid, moving = spawn("Platform", 0, 0, { width = 64, height = 64, surface_speed = 50 })
    local actor, mover = spawn("Shot", -40 * way[1], -40 * way[2])
    mover.vx, mover.vy = 60 * way[1], 60 * way[2]
    t:step(20)
    moving.vx, moving.vy = 30 * way[2] + 5 * way[1], 30 * way[1] + 5 * way[2]
    t:step(30)
    at(t, actor, -34 * way[1], -34 * way[2])
    t:equal({ mover.ground or false, #t:events("stepped_on", solid) }, { false, 0 })
  end
end)

test("the end of a wall below is no ledge", function(t)
  floor_plan(t, "......\n##....")
  local actor, mover = spawn("Walker", 20, 10, { vy = 60, senses_ledges = true })
  t:step(20)
  mover.vx = 60
  t:step(100)
  at(t, actor, 120, 18)
end)

test("a passer-by pushes someone as far as the wall, and stops", function(t)
  for _, way in ipairs(WAYS) do
    floor_plan(t, ROOM)
    local victim = spawn("Walker", 112 + 40 * way[1], 112 + 40 * way[2], { height = 20 })
    local passer = spawn("Walker", 112, 112,
      { height = 20, solid = true, vx = 70 * way[1], vy = 70 * way[2] })
    t:step(90)
    at(t, victim, 112 + 70 * way[1], 112 + 70 * way[2])
    at(t, passer, 112 + 50 * way[1], 112 + 50 * way[2])
  end
  t:equal(#t:events("crushed"), 0)
end)

test("what nothing stops squeezes someone out beside it, or crushes them if it is wide", function(t)
  for width, crushes in pairs { [20] = 0, [100] = 1 } do
    floor_plan(t, ROOM)
    local victim = spawn("Walker", 114, 170, { height = 20 })
    spawn("Platform", 112, 112, { width = width, vy = 70 })
    t:step(90)
    t:equal(#t:events("crushed", victim), crushes)
    at(t, victim, crushes == 0 and 132 or 114, 182)
  end
end)

local SLANT = [[
  ......./
  ....../#
  ...../##
  ..../###
  .../####
  ../#####
  ./######
  /#######]]

test("it slides along a slanted wall at the speed that it has along it", function(t)
  for _, case in ipairs { { 60, 0, 30 }, { 0, 60, -30 }, { 60, -60, 60 }, { -60, 60, -60 },
    { 60, 60, 0 }, { 77, 13, 32 } } do
    floor_plan(t, SLANT)
    local actor = spawn("Walker", 118, 114, { vx = case[1], vy = case[2] })
    t:step(60)
    at(t, actor, 118 + case[3], 114 - case[3], 0.05)
  end
  t:equal(#t:events("hit_wall"), 3)
end)

test("it slides along the slanted edge of a body, above it too", function(t)
  t:level '<Level gravity="0"/>'
  spawn("Crate", 0, 0,
    { body = "static", shape = "polygon", points = "-400,-100 400,-100 400,100" })
  local actor = spawn("Shot", 0, 20, { vy = -170 })
  t:step(20)
  local x = stage.x(actor)
  t:step(60)
  t:near(stage.x(actor) - x, -40, 0.1)
end)

test("it comes to rest where a slant meets a wall, and stops at a slant if told to", function(t)
  floor_plan(t, "....#\n.../#\n../##\n#####")
  local slider, mover = spawn("Shot", 70, 60, { vx = 100 })
  physics.set_tile(100, 10, "solid")
  local stopper = spawn("Shot", 70, 60, { vx = 100, slides = false })
  t:step(120)
  t:near(stage.y(slider), 34, 1)
  t:equal(mover.vx, 0)
  at(t, stopper, 96, 60)
end)

local CROSSROADS = [[
  .........
  .###.###.
  .#.....#.
  .#.....#.
  .........
  .#.....#.
  .#.....#.
  .###.###.
  .........]]

test("it finds a doorway of its own width, head on or in passing", function(t)
  for _, way in ipairs(WAYS) do
    for _, case in ipairs { { 7.3, 0, true }, { -5.1, 0, true }, { 9, 0, false },
      { -40.3, 100, true }, { 41, -100, true } } do
      floor_plan(t, CROSSROADS)
      local aside, passing = case[1], case[2]
      local actor, mover = spawn("Walker", 144 + 60 * way[1] + aside * way[2],
        144 + 60 * way[2] + aside * way[1], { width = 32, height = 32, corner_slide = 8 })
      for _ = 1, 60 do
        mover.vx, mover.vy = 100 * way[1] + passing * way[2], 100 * way[2] + passing * way[1]
        t:step()
      end
      local x, y = actor:position()
      t:equal((x - 144) * way[1] + (y - 144) * way[2] > 64.1, case[3])
    end
  end
end)

test("however they slide and push, Movers stay out of walls and none is crushed", function(t)
  for _, size in ipairs { 8, 32 } do
    stage.random_map(t, 20, 20, "........#/\\", size)
    world.gravity = 0
    local actors = {}
    for index = 1, 30 do
      actors[index] = spawn("Walker", math.random(3, 17) * size, math.random(3, 17) * size, {
        width = size * math.random(2, 4) / 4, height = size * math.random(2, 4) / 4,
        corner_slide = size / 4, solid = index % 5 == 0,
      })
    end
    for _ = 1, 400 do
      for _ = 1, 3 do
        local mover, speed = actors[math.random(30)]:get("Mover"), 10 ^ math.random(1, 3)
        mover.vx, mover.vy = math.random(-3, 3) * speed, math.random(-3, 3) * speed
      end
      t:step()
      for _, actor in ipairs(actors) do
        local mover, x, y = actor:get("Mover"), actor:position()
        assert(not stage.in_wall(x, y, mover.width, mover.height))
      end
    end
  end
  t:equal(#t:events("crushed"), 0)
end)

test("a trigger hears first of what it met first", function(t)
  t:level '<Level gravity="0"/>'
  local far, near = spawn("Walker", 90, 0), spawn("Walker", 40, 0)
  local shot = spawn("Shot", 0, 0, { vx = 9000 })
  shot:add("Trigger")
  t:step()
  local entries = t:events("enter", shot)
  t:equal({ entries[1].other, entries[2].other }, { near, far })
end)
