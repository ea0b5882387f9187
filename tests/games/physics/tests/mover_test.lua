local stage = require "tests.stage"
local spawn, at = stage.spawn, stage.at

test("it falls, lands once and rests", function(t)
  stage.room(t)
  local actor, mover = spawn("Walker", 100, 60)
  t:step(120)
  at(t, actor, 100, 210)
  assert(mover.on_ground and mover.ground == nil and mover.vy == 0)
  local landings = t:events("landed")
  t:equal(#landings, 1)
  t:equal({ landings[1].nx, landings[1].ny }, { 0, -1 })
  t:near(landings[1].speed, math.sqrt(2 * 900 * 150), 15)
end)

test("max_fall_speed holds gravity back, but not a script", function(t)
  local _, mover = spawn("Walker", 0, 0, { max_fall_speed = 200 })
  t:step(60)
  t:equal(mover.vy, 200)
  mover.vy = 500
  t:step()
  t:equal(mover.vy, 500)
end)

test("pressing on a wall stays outside it and tells once", function(t)
  stage.room(t)
  local actor, mover = spawn("Walker", 560, 210)
  for _ = 1, 60 do
    mover.vx = 300
    t:step()
  end
  at(t, actor, 598, 210)
  t:equal({ mover.on_wall, mover.wall_side, mover.vx }, { true, 1, 0 })
  local hits = t:events("hit_wall")
  t:equal({ #hits, hits[1].nx, hits[1].speed }, { 1, -1, 300 })
  t:step()
  assert(not mover.on_wall)
end)

test("a ceiling stops a jump", function(t)
  stage.room(t)
  local actor, mover = spawn("Walker", 100, 210, { vy = -2000 })
  t:step_until(function() return #t:events("hit_ceiling") > 0 end)
  at(t, actor, 100, 46)
  t:equal(mover.vy, 0)
end)

test("no seam snags, along a floor or down a wall", function(t)
  for _, size in ipairs { 7, 16, 33 } do
    stage.tiles(t, ("#" .. ("."):rep(99) .. "\n"):rep(60) .. ("#"):rep(100), size)
    local faller, falling = spawn("Walker", size + 10, 20)
    local free = spawn("Walker", -100, 20)
    local runner = spawn("Walker", 50, 60 * size - 14, { vx = 333.3 })
    for _ = 1, 50 do
      falling.vx = -500
      t:step()
    end
    at(t, faller, size + 10, stage.y(free))
    at(t, runner, 50 + 333.3 * 50 / 60, 60 * size - 14)
  end
end)

test("nothing tunnels at 100,000 pixels a second", function(t)
  stage.room(t)
  for angle = 0, 359, 7 do
    local vx, vy = math.cos(math.rad(angle)) * 1e5, math.sin(math.rad(angle)) * 1e5
    local shot = spawn(angle % 2 == 0 and "Shot" or "Walker", 300, 120, { vx = vx, vy = vy })
    t:step(2)
    local x, y = shot:position()
    assert(x > 32 and x < 608 and y > 32 and y < 224, angle)
  end
end)

test("a fast diagonal shot keeps to its line", function(t)
  stage.tiles(t, "....#\n.....\n.....\n.....\n#....")
  local shot = spawn("Shot", 8, 8, { vx = 9000, vy = 9000 })
  t:step()
  at(t, shot, 158, 158)
end)

local HILL = [[
  ................
  ....../#\.......
  ...../###\......
  ################]]

test("it crosses a hill at full speed without leaving the ground", function(t)
  for _, speed in ipairs { 30, 120, 777, 4000, -120, -1500 } do
    stage.tiles(t, HILL)
    local start = speed > 0 and 60 or 420
    local actor, mover = spawn("Walker", start, 82)
    t:step()
    mover.vx = speed
    local ticks, highest = math.floor(360 / math.abs(speed) * 60), 82
    for _ = 1, ticks do
      t:step()
      assert(mover.on_ground and not mover.on_wall, speed)
      highest = math.min(highest, stage.y(actor))
    end
    at(t, actor, start + speed * ticks / 60, 82)
    assert(highest < 50)
  end
end)

test("it stands still on a slope, where a shot hits a wall", function(t)
  stage.tiles(t, HILL)
  local actor = spawn("Walker", 170, 0)
  local shot = spawn("Shot", 20, 80, { vx = 600, slides = false })
  t:step(120)
  at(t, actor, 170, 62)
  at(t, shot, 172, 80)
  t:near(t:events("hit_wall", shot)[1].ny, -math.sqrt(0.5), 1e-6)
end)

test("step_height takes it up and down a step", function(t)
  stage.tiles(t, ("."):rep(30) .. "\n..........##########..........\n" .. ("#"):rep(30), 8)
  local tall, striding = spawn("Walker", 20, 2, { step_height = 8, vx = 60 })
  local short = spawn("Walker", 20, 2, { vx = 60 })
  for _ = 1, 180 do
    t:step()
    assert(striding.on_ground)
  end
  at(t, tall, 200, 2)
  at(t, short, 70, 2)
end)

test("a one-way tile is solid from above only, until it drops through", function(t)
  stage.tiles(t, "...\n===\n...\n...\n###")
  local actor, mover = spawn("Walker", 48, 114, { vy = -500 })
  t:step(90)
  at(t, actor, 48, 18)
  assert(mover:drop_through())
  t:step(60)
  at(t, actor, 48, 114)
  assert(not mover:drop_through())
end)

test("a ladder is climbed, stood on and descended", function(t)
  stage.tiles(t, "...\n#H#\n.H.\n.H.\n###")
  local actor, mover = spawn("Walker", 45, 114)
  t:step()
  t:equal({ mover.on_ladder, mover.above_ladder, mover.ladder_x }, { true, false, 48 })
  mover.climbing, mover.vy = true, -100
  t:step(20)
  mover.vy = 0
  local y = stage.y(actor)
  t:step(20)
  at(t, actor, 45, y)
  mover.vy = -100
  t:step(90)
  at(t, actor, 45, 18)
  t:equal({ mover.climbing, mover.on_ground, mover.above_ladder }, { false, true, true })
  mover.climbing, mover.vy = true, 100
  t:step(90)
  at(t, actor, 45, 114)
  assert(not mover.climbing)
end)

test("deadly tiles tell once, however fast they are crossed", function(t)
  stage.tiles(t, "....^^....\n##########")
  local slow, mover = spawn("Walker", 20, 18, { vx = 120 })
  local fast = spawn("Shot", 20, 18, { vx = 1e5 })
  t:step(70)
  assert(mover.in_deadly)
  t:step(40)
  assert(not mover.in_deadly)
  t:equal({ #t:events("touched_deadly", slow), #t:events("touched_deadly", fast) }, { 1, 1 })
end)

test("it senses walls and ledges, and a slope is neither", function(t)
  stage.tiles(t, HILL)
  local actor, mover = spawn("Walker", 100, 82, { vx = 60, senses_ledges = true })
  t:step()
  for _ = 1, 380 do
    t:step()
    assert(not mover:ledge_ahead() and not mover:wall_ahead(1, 4), stage.x(actor))
  end
  mover.vx = 50000
  t:step(5)
  at(t, actor, 502, 82, 0.1)
  assert(mover:ledge_ahead(1) and not mover:ledge_ahead(-1) and mover.vx == 0)
  t:equal({ #t:events("ledge"), t:events("ledge")[1].nx }, { 1, -1 })
  stage.room(t)
  mover = select(2, spawn("Walker", 45, 210))
  assert(mover:wall_ahead(-1, 4) and not mover:wall_ahead(-1, 2) and not mover:wall_ahead())
end)

test("a new height keeps the feet in place, and fits tells if there is room", function(t)
  stage.tiles(t, "..####\n......\n######", 16)
  local actor, mover = spawn("Walker", 12, 18)
  t:step()
  mover.height = 12
  at(t, actor, 12, 26)
  mover.vx = 120
  t:step(25)
  assert(mover:fits(20, 16) and not mover:fits(20, 28))
  t:equal(#t:events("landed"), 1)
end)

test("inside a wall it takes the shortest way out", function(t)
  stage.room(t)
  local sunk, corner = spawn("Walker", 100, 220), spawn("Walker", 39, 213)
  local shot = spawn("Shot", 630, 100, { vx = 100 })
  t:step()
  at(t, sunk, 100, 210)
  at(t, corner, 42, 210)
  at(t, shot, 606, 100)
  t:step(10)
  physics.set_tile(100, 200, "solid")
  t:step()
  at(t, sunk, 86, 210)
end)

test("a resting Mover notices its floor going, and new gravity", function(t)
  stage.room(t)
  local first, second = spawn("Walker", 112, 210), spawn("Walker", 300, 210)
  t:step(10)
  physics.set_tile(112, 240, "empty")
  t:step(30)
  assert(stage.y(first) > 260)
  world.gravity = -900
  t:step(60)
  at(t, second, 300, 46)
end)

test("collides_with chooses what stops it", function(t)
  stage.room(t)
  spawn("Platform", 100, 150, { layer = "cloud" })
  local ghost = spawn("Walker", 100, 60, { collides_with = "none" })
  local heavy = spawn("Walker", 100, 60, { collides_with = "tiles" })
  local angel = spawn("Walker", 100, 60, { collides_with = { "cloud" } })
  t:step(60)
  assert(stage.y(ghost) > 400)
  at(t, heavy, 100, 210)
  at(t, angel, 100, 128)
end)

test("while paused, only actors tagged ui move", function(t)
  local still = spawn("Shot", 0, 0, { vx = 60 })
  local menu = spawn("Shot", 0, 0, { vx = 60 })
  local crate = spawn("Crate", 0, 100)
  menu:add_tag("ui")
  world.paused = true
  t:step(10)
  t:equal({ stage.x(still), stage.x(menu), stage.y(crate) }, { 0, 10, 100 })
  world.paused = false
  t:step(10)
  t:equal(stage.x(still), 10)
end)

test("bad numbers are refused, and a Mover that is gone answers nil", function(t)
  local actor, mover = spawn("Walker", 0, 0)
  t:raises("vx", function() mover.vx = 0 / 0 end)
  t:raises("vy", function() mover.vy = math.huge end)
  t:raises("width", function() mover.width = -1 end)
  t:raises("on_ground", function() mover.on_ground = true end)
  actor:destroy()
  assert(mover:wall_ahead() == false)
  t:step()
  assert(mover:wall_ahead() == nil and mover:drop_through() == nil)
end)

test("one that outgrows its room is nudged or wedged, and never put through a wall", function(t)
  stage.tiles(t, "#########\n#.......#\n#########")
  local actor, mover = spawn("Walker", 44, 50)
  t:step(3)
  mover.width = 40
  t:step()
  at(t, actor, 52, 50)
  mover.height = 70
  t:step(30)
  at(t, actor, 52, 29)
  mover.height, mover.vx = 28, 60
  t:step(10)
  at(t, actor, 62, 50)
end)

test("a resting Mover that is given a speed of -0.0 has one of 0.0", function(t)
  stage.room(t)
  local _, mover = spawn("Walker", 100, 210)
  t:step(5)
  mover.vy = -0.0
  t:step()
  t:equal(1 / mover.vy, math.huge)
end)

test("Movers that were given the same settings can still be changed one by one", function(t)
  local movers = {}
  for i = 1, 8 do
    movers[i] = select(2, spawn("Walker", i * 50, 0))
    for step = 1, i do movers[i].step_height = step end
    movers[i].gravity_scale = 0
  end
  movers[2].actor:destroy()
  t:step()
  local _, twin = spawn("Walker", 0, 100)
  twin.step_height = 1
  twin.gravity_scale = 2
  movers[3].layer = "ghost"
  for _, i in ipairs { 1, 3, 4, 5, 6, 7, 8 } do
    t:equal({ movers[i].step_height, movers[i].gravity_scale }, { i, 0 })
    t:equal(movers[i].layer, i == 3 and "ghost" or "default")
  end
  t:equal({ twin.step_height, twin.gravity_scale }, { 1, 2 })
  t:equal(select(2, spawn("Walker", 0, 200)).step_height, 0)
end)
