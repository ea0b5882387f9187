local stage = require "tests.stage"
local spawn, at = stage.spawn, stage.at

test("a rider keeps its place on a platform that goes any way", function(t)
  for _, one_way in ipairs { false, true } do
    for _, v in ipairs { { 90, 0 }, { 0, -200 }, { 0, 700 }, { -333, 111 }, { 9000, -9000 } } do
      t:level "<Level/>"
      local rider, riding = spawn("Walker", 10, -22)
      local platform, moving = spawn("Platform", 0, 0, { one_way = one_way })
      t:step(5)
      moving.vx, moving.vy = v[1], v[2]
      for _ = 1, 30 do
        t:step()
        at(t, rider, stage.x(platform) + 10, stage.y(platform) - 22)
        t:equal(riding.ground, platform)
      end
      t:equal(#t:events("landed", rider), 1)
    end
  end
end)

test("a rising one-way platform picks up what is above it, and passes what is not", function(t)
  stage.room(t)
  local faller = spawn("Walker", 100, 60, { vy = 3000 })
  local beside = spawn("Shot", 100, 204)
  local platform = spawn("Platform", 100, 200, { one_way = true, vy = -600 })
  t:step(6)
  at(t, faller, 100, stage.y(platform) - 22)
  at(t, beside, 100, 204)
  t:step(20)
  at(t, faller, 100, 210, 170)
  t:equal(#t:events("crushed"), 0)
end)

test("a rider can drop through a sinking platform", function(t)
  local platform, moving = spawn("Platform", 0, 0, { one_way = true })
  local rider, riding = spawn("Walker", 0, -22)
  t:step()
  moving.vy = 300
  t:step(5)
  assert(riding:drop_through())
  t:step(30)
  assert(stage.y(rider) > stage.y(platform) + 50)
end)

test("a solid pushes, then crushes once", function(t)
  stage.room(t)
  local victim = spawn("Walker", 500, 210)
  local press = spawn("Platform", 400, 210, { vx = 120 })
  t:step(45)
  at(t, victim, 532, 210)
  t:equal(#t:events("crushed"), 0)
  t:step(90)
  local crushes = t:events("crushed", victim)
  t:equal({ #crushes, crushes[1].other, crushes[1].nx, crushes[1].speed }, { 1, press, 1, 120 })
  at(t, victim, 598, 210)
end)

test("a lift crushes against a ceiling, and a press against the floor", function(t)
  stage.room(t)
  local up, down = spawn("Walker", 100, 128), spawn("Walker", 300, 210)
  spawn("Platform", 100, 150, { vy = -100 })
  spawn("Platform", 300, 100, { vy = 100 })
  t:step(70)
  t:equal({ #t:events("crushed", up), #t:events("crushed", down) }, { 1, 1 })
end)

test("a wall scrapes a rider off without crushing it", function(t)
  stage.room(t)
  local rider = spawn("Walker", 560, 128)
  spawn("Platform", 560, 150, { vx = 120 })
  t:step(120)
  at(t, rider, 598, 210)
  t:equal(#t:events("crushed"), 0)
end)

test("a stack of solids rides as one, and falls when its base goes", function(t)
  local top = spawn("Walker", 0, -78)
  local middle = spawn("Walker", 0, -50, { solid = true })
  local lift, lifting = spawn("Platform", 0, 0)
  spawn("Walker", 0, -22, { solid = true })
  t:step(10)
  lifting.vx, lifting.vy = 60, -120
  t:step(30)
  at(t, top, 30, -138)
  lifting.vx, lifting.vy = 0, 0
  t:step(10)
  lift:destroy()
  t:step(30)
  assert(stage.y(middle) > -50 and stage.y(top) > -78)
  t:equal(#t:events("crushed"), 0)
end)

test("a conveyor carries what rests on it, and hears who comes and goes", function(t)
  local belt, conveyor = spawn("Platform", 0, 0)
  local rider = spawn("Walker", 0, -22)
  t:step(10)
  conveyor.surface_speed = -60
  t:step(10)
  at(t, rider, -10, -22)
  t:equal(t:events("stepped_on", belt)[1].other, rider)
  t:equal(#t:events("stepped_off"), 0)
  t:step(60)
  t:equal({ #t:events("stepped_on", belt), #t:events("stepped_off", belt) }, { 1, 1 })
end)

test("a platform that jumps away or stops being solid drops its rider", function(t)
  local first, second = spawn("Platform", 0, 0), select(2, spawn("Platform", 200, 0))
  local left, right = spawn("Walker", 0, -22), spawn("Walker", 200, -22)
  t:step(10)
  first:set_position(-500, 0)
  second.solid = false
  t:step(30)
  assert(stage.x(left) == 0 and stage.y(left) > 50 and stage.y(right) > 50)
end)

test("a row of solids is pushed as one, and the last is crushed", function(t)
  stage.room(t)
  local first = spawn("Walker", 500, 210, { solid = true })
  local last = spawn("Walker", 530, 210, { solid = true })
  spawn("Platform", 400, 210, { vx = 120 })
  t:step(60)
  at(t, first, 562, 210)
  at(t, last, 582, 210)
  t:equal(#t:events("crushed"), 0)
  t:step(10)
  t:equal({ #t:events("crushed", first), #t:events("crushed", last) }, { 0, 1 })
end)

test("a fast solid on a diagonal hits what is on its line, and nothing else", function(t)
  t:level '<Level gravity="0"/>'
  spawn("Platform", 0, 0, { width = 8, height = 8, vx = 6e4, vy = 6e4 })
  local on_line, below = spawn("Shot", 500, 500), spawn("Shot", 0, 500)
  t:step()
  local pushed = stage.x(on_line) + stage.y(on_line) - 1000
  assert(pushed > 5 and pushed < 20, pushed)
  at(t, below, 0, 500)
end)

test("the seams of a row of moving platforms are walked like a floor", function(t)
  for _, vy in ipairs { -33.3, 77.7, 400 } do
    for _, direction in ipairs { 1, -1 } do
      t:level "<Level/>"
      local row = {}
      for i = -5, 5 do row[i] = select(2, spawn("Platform", i * 64, 0)) end
      local actor, mover = spawn("Walker", 0, -22)
      t:step(3)
      for _, platform in pairs(row) do platform.vx, platform.vy = 30, vy end
      for _ = 1, 120 do
        mover.vx = direction * 150
        t:step()
        assert(mover.on_ground and not mover.on_wall)
      end
      t:near(stage.x(actor), direction * 300 + 60, 2)
      t:near(stage.y(actor), vy * 2 - 22, 0.001)
    end
  end
end)

test("a jump from a rising lift clears it by as much as one from a still lift", function(t)
  local heights = {}
  for i, vy in ipairs { 0, -300 } do
    t:level "<Level/>"
    local lift = spawn("Platform", 0, 0, { vy = vy })
    local actor, mover = spawn("Walker", 0, -22)
    t:step(5)
    mover.vy = -200
    t:step(12)
    heights[i] = stage.y(lift) - stage.y(actor) - 22
  end
  assert(heights[1] > 20)
  t:near(heights[2], heights[1], 2)
end)

test("the speed of a landing is relative to the platform", function(t)
  for vy, expected in pairs { [-300] = 700, [0] = 400, [300] = 100 } do
    t:level "<Level/>"
    spawn("Platform", 0, 50, { vy = vy })
    local actor = spawn("Walker", 0, 0, { vy = 400, max_fall_speed = 400 })
    t:step(30)
    t:near(t:events("landed", actor)[1].speed, expected, 0.001)
  end
end)
