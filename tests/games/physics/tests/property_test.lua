-- Random scenes, each checked against a rule that must always hold.
local stage = require "tests.stage"
local spawn = stage.spawn

local function between(low, high) return low + (high - low) * math.random() end
local function pick(list) return list[math.random(#list)] end
local function any_speed() return between(-1, 1) * pick { 0, 100, 400, 3000, 1e5 } end

test("a Mover is never in a wall, and never leaves a closed map", function(t)
  for _, size in ipairs { 8, 21, 32 } do
    stage.random_map(t, 30, 20, "..............#/\\=H", size)
    local movers = {}
    for i = 1, 30 do
      local actor, mover = spawn("Walker", between(5, 25) * size, between(5, 15) * size, {
        width = between(0.1, 1.6) * size, height = between(0.1, 1.6) * size,
        gravity_scale = pick { 0, 1, 1, 3 }, step_height = pick { 0, 0, size / 3 },
        senses_ledges = i % 5 == 0,
      })
      movers[actor] = mover
    end
    for _ = 1, 6 do
      spawn("Platform", between(0, 30 * size), between(0, 20 * size),
        { vx = between(-90, 90), vy = between(-90, 90), one_way = math.random() < 0.5 })
    end
    for _ = 1, 300 do
      t:step()
      for actor, mover in pairs(movers) do
        local x, y = actor:position()
        assert(not stage.in_wall(x, y, mover.width, mover.height))
        assert(x > size and x < 29 * size and y > size and y < 19 * size)
        if math.random() < 0.1 then mover.vx, mover.vy = any_speed(), any_speed() end
        if math.random() < 0.02 then mover:drop_through() end
      end
    end
  end
end)

test("any run of slopes and flats is walked at full speed, on the ground", function(t)
  for _ = 1, 30 do
    local size, rows, height = pick { 8, 16, 32, 45 }, {}, 10
    for row = 1, 20 do rows[row] = "" end
    for column = 1, 80 do
      local change = column > 8 and column < 72 and math.random(-1, 1) or 0
      if height + change < 2 or height + change > 18 then change = 0 end
      local surface = math.min(height, height + change)
      for row = 0, 19 do
        local cell = row < surface and "." or "#"
        if row == surface and change ~= 0 then cell = change < 0 and "/" or "\\" end
        rows[row + 1] = rows[row + 1] .. cell
      end
      height = height + change
    end
    stage.tiles(t, table.concat(rows, "\n"), size)
    local walker, mover = spawn("Walker", 4 * size, 10 * size - 14, { width = between(4, 40) })
    t:step()
    local speed = between(3, 80) * size
    local ticks = math.floor(70 * size / speed * 60)
    mover.vx = speed
    for _ = 1, ticks do
      t:step()
      assert(mover.on_ground and mover.vx == speed)
    end
    t:near(stage.x(walker), 4 * size + speed * ticks / 60, 0.01)
  end
end)

local Meddler = component "Meddler" { vars = { inside = {} } }

function Meddler:on_enter(event)
  assert(not self.inside[event.other], "entered twice")
  self.inside[event.other] = true
  if math.random() < 0.03 then pick { self.actor, event.other }:destroy() end
end

function Meddler:on_exit(event)
  assert(self.inside[event.other], "left without entering")
  self.inside[event.other] = nil
  if math.random() < 0.03 then event.other:set_position(between(0, 600), between(0, 200)) end
end

function Meddler:on_destroy() assert(next(self.inside) == nil, "an exit is missing") end

test("enter and exit pair up and agree with a query, whatever handlers do", function(t)
  stage.room(t)
  for _ = 1, 400 do
    local actor = spawn(pick { "Shot", "Walker", "Crate", "Ball", "Zone" }, between(50, 590),
      between(50, 200))
    if not actor:get("Trigger") and math.random() < 0.5 then actor:add("Trigger") end
    if actor:get("Trigger") then
      actor:get("Trigger").width, actor:get("Trigger").height = between(1, 150), between(1, 60)
      actor:add("Meddler")
    end
    local mover = pick(world.with("Mover")[1] and world.with("Mover") or { actor }):get("Mover")
    if mover then mover.vx, mover.vy = any_speed(), any_speed() end
    t:step()
  end
  for _, actor in ipairs(world.with("Physics")) do actor:destroy() end
  for _, actor in ipairs(world.with("Mover")) do
    local mover = actor:get("Mover")
    mover.vx, mover.vy, mover.gravity_scale = 0, 0, 0
  end
  t:step(30)
  for _, actor in ipairs(world.with("Meddler")) do
    local trigger, expected, told = actor:get("Trigger"), {}, {}
    local x, y = actor:position()
    for _, other in ipairs(physics.overlap_box(x, y, trigger.width, trigger.height)) do
      if other ~= actor then expected[#expected + 1] = other end
    end
    for other in pairs(actor:get("Meddler").inside) do told[#told + 1] = other end
    t:equal(trigger:overlapping(), expected)
    t:equal(told, expected)
  end
  assert(#t:events("enter") > 500)
end)

test("bodies stay in a closed room at any speed", function(t)
  stage.room(t)
  local bodies = {}
  for i = 0, 39 do
    local actor, body = spawn(pick { "Crate", "Ball" }, 60 + i % 20 * 27, 60 + i // 20 * 60,
      { elasticity = pick { 0, 0, 0.9 }, mass = pick { 0.2, 1, 5 } })
    bodies[actor] = body
  end
  for _ = 1, 400 do
    t:step()
    for actor, body in pairs(bodies) do
      local x, y = actor:position()
      assert(x > 32 and x < 608 and y > 32 and y < 224)
      if math.random() < 0.01 then body.vx, body.vy = any_speed(), any_speed() end
    end
  end
end)

test("no extreme of any property or joint upsets the solver", function(t)
  local EXTREMES = {
    body = { "dynamic", "dynamic", "kinematic", "static" }, shape = { "box", "circle" },
    width = { 1e-9, 10, 1e6 }, height = { 1e-9, 10, 1e6 }, radius = { 0, 1e-9, 1e6 },
    mass = { 0.001, 1, 1e9 }, friction = { 0, 1000 }, elasticity = { 0, 2 },
    vx = { 0, -1e6, 1e6 }, vy = { 0, 1e6 }, spin = { 0, 1e5 }, gravity_scale = { -1000, 0, 1000 },
    fixed_rotation = { true, false }, damping = { 0, 1000 },
  }
  local names, actors = {}, {}
  for name in pairs(EXTREMES) do names[#names + 1] = name end
  stage.room(t)
  for _ = 1, 1500 do
    local slot = math.random(12)
    if not actors[slot] then actors[slot] = spawn("Crate", 100, 100) end
    local actor, name = actors[slot], pick(names)
    local body = actor:get("Physics")
    body[name] = pick(EXTREMES[name])
    body:apply_impulse(pick { 0, 0, 1e9 }, 0, pick { 0, 1e9 }, -1e9)
    pcall(body.join, body, actors[math.random(14)], {
      type = pick { "pivot", "weld", "rod", "rope", "spring" }, x = pick { 0, 1e4 },
      stiffness = pick { 0, 1e9 }, damping = pick { 0, 1e9 },
    })
    if math.random() < 0.1 then actor:set_position(pick { 100, 1e9, -1e9 }, 100) end
    t:step()
    local x, y = actor:position()
    assert(math.abs(x) <= 1e9 and math.abs(y) <= 1e9 and math.abs(body.vx) <= 1e6)
    if math.random() < 0.05 then
      actor:destroy()
      actors[slot] = nil
    end
  end
end)

test("a Mover is never inside a solid one, unless it was crushed", function(t)
  for _ = 1, 10 do
    stage.random_map(t, 20, 12, "....................#/\\")
    local platforms, walkers = {}, {}
    for i = 1, 8 do platforms[i] = spawn("Platform", i * 70, between(0, 380)) end
    for i = 1, 20 do walkers[i] = spawn("Walker", between(60, 580), between(60, 320)) end
    for _ = 1, 200 do
      local platform, walker = pick(platforms):get("Mover"), pick(walkers):get("Mover")
      platform.vx, platform.vy = between(-200, 200), between(-200, 200)
      if walker then walker.vx, walker.vy = any_speed(), any_speed() end
      t:step()
      for _, event in ipairs(t:events("crushed")) do event.target:destroy() end
      for _, solid in ipairs(platforms) do
        local x, y = solid:position()
        for _, inside in ipairs(physics.overlap_box(x, y, 63.99, 15.99)) do
          assert(inside:type() == "Platform")
        end
      end
    end
  end
end)

test("after each tick, a trigger holds just the Movers that a query finds there", function(t)
  t:level '<Level gravity="0"/>'
  local zones, movers = {}, {}
  for i = 1, 25 do
    zones[i] = spawn("Zone", between(0, 400), between(0, 400), {
      width = between(1, 200), height = between(1, 60), radius = between(1, 50),
      type = pick { "aabb", "aabb", "circle" },
    })
    movers[i] = spawn("Shot", between(0, 400), between(0, 400), { width = i })
  end
  for _ = 1, 1500 do
    local actor = pick(movers)
    local mover, x, y = actor:get("Mover"), actor:position()
    mover.vx, mover.vy = pick { 0, between(0, 400) - x }, pick { 0, between(0, 400) - y }
    if math.random() < 0.03 then pick(zones):set_position(x + between(-40, 40), y) end
    if math.random() < 0.03 then mover.height = between(1, 30) end
    if math.random() < 0.02 then world.paused = not world.paused end
    t:step()
    for _, zone in ipairs(world.paused and {} or zones) do
      local trigger = zone:get("Trigger")
      x, y = zone:position()
      t:equal(trigger:overlapping(), trigger.type == "circle"
        and physics.overlap_circle(x, y, trigger.radius)
        or physics.overlap_box(x, y, trigger.width, trigger.height))
    end
  end
  assert(#t:events("exit") > 100)
end)
