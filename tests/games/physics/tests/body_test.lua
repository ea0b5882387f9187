local stage = require "tests.stage"
local spawn, at = stage.spawn, stage.at

test("a crate lands, tells once, sleeps, and wakes when its floor goes", function(t)
  stage.room(t)
  local crate, body = spawn("Crate", 112, 100)
  t:step_until(function() return body.sleeping end)
  at(t, crate, 112, 212, 0.3)
  local hits = t:events("collision")
  t:equal({ #hits, hits[1].ny }, { 1, -1 })
  t:near(hits[1].speed, 450, 20)
  physics.set_tile(112, 240, "empty")
  t:step(40)
  assert(stage.y(crate) > 300)
end)

test("a stack of ten stands and sleeps, and falls when one is destroyed", function(t)
  stage.tiles(t, "####")
  local crates = {}
  for i = 1, 10 do crates[i] = spawn("Crate", 64, 12 - 24 * i) end
  t:step_until(function() return crates[10]:get("Physics").sleeping end)
  at(t, crates[10], 64, -228, 1.5)
  crates[7]:destroy()
  t:step(180)
  at(t, crates[10], 64, -204, 3)
end)

test("a body whose vx is set each tick stays inside its walls", function(t)
  for _, speed in ipairs { 100, 2000, 1e5 } do
    stage.room(t)
    local ball, body = spawn("Ball", 500, 200)
    for _ = 1, 120 do
      body.vx = speed
      t:step()
      assert(stage.x(ball) < 608)
    end
    t:near(stage.x(ball), 600, 0.5)
  end
end)

test("a fast body hits a thin static one", function(t)
  spawn("Crate", 1000, 0, { body = "static", width = 2, height = 200 })
  local ball = spawn("Ball", 0, 0, { vx = 1e5, gravity_scale = 0 })
  t:step(30)
  assert(stage.x(ball) < 1000 and #t:events("collision", ball) == 1)
end)

test("seams take no speed from what slides or rolls", function(t)
  stage.tiles(t, ("#"):rep(200), 16)
  local _, crate = spawn("Crate", 100, -12, { friction = 0, vx = 200 })
  local _, ball = spawn("Ball", 20, -8, { friction = 0, vx = 133 })
  t:step(300)
  t:near(crate.vx, 200, 0.5)
  t:near(ball.vx, 133, 0.5)
end)

test("friction stops a crate where it should, and a ball bounces as high as it should", function(t)
  stage.tiles(t, ("#"):rep(30))
  local crate = spawn("Crate", 50, -12, { friction = 0.5, vx = 300 })
  local ball, body = spawn("Ball", 600, -208, { elasticity = 0.5 })
  t:step_until(function() return body.vy < 0 end)
  t:step_until(function() return body.vy >= 0 end)
  t:near(stage.y(ball), -58, 8)
  t:near(stage.x(crate), 150, 4)
end)

test("a one-way tile holds a body from above only", function(t)
  stage.tiles(t, "===")
  local crate = spawn("Crate", 48, 80, { vy = -500 })
  t:step(120)
  at(t, crate, 48, -12, 0.3)
end)

test("impulses, forces and torques follow the mass", function(t)
  local _, body = spawn("Ball", 0, 0, { mass = 2, gravity_scale = 0 })
  body:apply_impulse(100, 0)
  t:equal(body.vx, 50)
  body:apply_force(0, 120)
  body:apply_torque(64 * 60)
  t:step(2)
  t:near(body.vy, 1, 1e-9)
  t:near(body.spin, math.deg(1), 1e-6)
end)

test("a Mover shoves a crate, but not through a wall, nor one that is too heavy", function(t)
  for mass, wanted in pairs { [1] = 596, [100] = 500 } do
    stage.room(t)
    local crate = spawn("Crate", 500, 212, { mass = mass })
    local walker, mover = spawn("Walker", 450, 210)
    for _ = 1, 240 do
      mover.vx = 120
      t:step()
    end
    at(t, crate, wanted, 212, 0.6)
    at(t, walker, wanted - 22, 210, 0.6)
  end
end)

test("a Mover stands on crates and walks along them, and a crate rests on its head", function(t)
  stage.room(t)
  for i = 0, 5 do spawn("Crate", 100 + 24 * i, 212) end
  local walker, mover = spawn("Walker", 100, 100)
  t:step(90)
  assert(mover.ground)
  mover.vx = 120
  t:step(55)
  at(t, walker, 210, 186, 0.6)
  t:step(60)
  mover.vx = 0
  local hat = spawn("Crate", stage.x(walker), 100)
  t:step(120)
  at(t, hat, stage.x(walker), 184, 1)
  mover.vx = 300
  t:step(90)
  t:near(stage.y(hat), 212, 0.5)
end)

test("platforms carry crates, and kinematic bodies carry and crush Movers", function(t)
  local platform, moving = spawn("Platform", 0, 0)
  local crate = spawn("Crate", 0, -20)
  local lift, lifting = spawn("Crate", 300, 0, { body = "kinematic", width = 64 })
  local rider = spawn("Walker", 300, -26)
  spawn("Platform", 420, -160)
  t:step(60)
  moving.vx, moving.vy, lifting.vx, lifting.vy = 60, -60, 60, -60
  t:step(100)
  at(t, crate, stage.x(platform), stage.y(platform) - 20, 4)
  at(t, rider, stage.x(lift), stage.y(lift) - 26, 0.1)
  t:step(30)
  t:equal(#t:events("crushed", rider), 1)
end)

test("a concave polygon holds a ball in its hollow", function(t)
  local cup = "-40,-40 -30,-40 -30,0 30,0 30,-40 40,-40 40,10 -40,10"
  spawn("Crate", 0, 0, { body = "static", shape = "polygon", points = cup })
  local ball = spawn("Ball", 0, -100, { vx = 30 })
  t:step(200)
  t:near(stage.y(ball), -8, 0.3)
  assert(math.abs(stage.x(ball)) < 22.5)
end)

test("a polygon with no inside is refused, and one with no points stands in as a box", function(t)
  local function polygon(points)
    return function() spawn("Crate", 0, 0, { shape = "polygon", points = points }) end
  end
  t:raises("three points that are not on one line", polygon "0,0 5,5 10,10")
  t:raises("edges that cross", polygon "0,0 10,10 10,0 0,10")
  t:expect_error("needs three points")
  stage.tiles(t, "###")
  local crate = spawn("Crate", 48, -50, { shape = "polygon" })
  t:step(60)
  at(t, crate, 48, -12, 0.3)
end)

test("each kind of joint holds", function(t)
  for kind, length in pairs { rod = 50, rope = 50, spring = 59 } do
    local ball, body = spawn("Ball", 50, 0, { damping = 3, collides_with = "none" })
    body:join(nil, { type = kind, to_x = -50 })
    t:step(400)
    at(t, ball, 0, length, 2)
    body:unjoin()
    t:step(30)
    assert(stage.y(ball) > 100)
  end
  local post = spawn("Crate", 500, 0, { body = "static" })
  local arm, welded = spawn("Crate", 524, 0)
  local flap, hinged = spawn("Crate", 476, 0, { damping = 3 })
  welded:join(post, { type = "weld" })
  hinged:join(post, { x = 24 })
  t:step(400)
  at(t, arm, 524, 0, 0.5)
  at(t, flap, 500, 24, 2)
  post:destroy()
  t:step(30)
  assert(stage.y(arm) > 50)
end)

test("a Joint in a level finds its actor by name", function(t)
  t:level [[
    <Level>
      <Spawn type="Ball" name="bob" x="0" y="40">
        <Physics><Joint type="rope" to="hook" length="80"/></Physics>
      </Spawn>
      <Spawn type="Ball" name="hook" x="0" y="0"><Physics body="static"/></Spawn>
    </Level>]]
  t:step(120)
  at(t, world.find("bob"), 0, 80, 0.5)
end)

test("bad numbers and joints are refused", function(t)
  local crate, body = spawn("Crate", 0, 0)
  t:raises("mass", function() body.mass = -1 end)
  t:raises("mass", function() body.mass = 0 end)
  t:raises("friction", function() body.friction = -1 end)
  t:raises("vx", function() body.vx = 0 / 0 end)
  t:raises("apply_impulse", function() body:apply_impulse(math.huge, 0) end)
  t:raises("itself", function() body:join(crate) end)
  t:raises("no Physics", function() body:join((spawn("Walker", 0, 0))) end)
  t:raises("lenght", function() body:join(nil, { lenght = 3 }) end)
  t:raises("Mover", function() crate:add("Mover") end)
end)

test("a body in a wall gets out", function(t)
  stage.room(t)
  local crate = spawn("Crate", 100, 230)
  t:step(60)
  at(t, crate, 100, 212, 0.5)
end)

test("a long chain with a heavy end hangs at nearly its length", function(t)
  local last
  for i = 1, 20 do
    local link, body = spawn("Ball", i * 16, 0, { mass = i == 20 and 10 or 1, damping = 1 })
    body:join(last, { x = -8 })
    last = link
  end
  t:step(900)
  at(t, last, 8, 312, 6)
end)

test("a heavy crate does not sink into a light one", function(t)
  stage.room(t)
  spawn("Crate", 112, 212)
  local heavy, body = spawn("Crate", 112, 150, { mass = 50 })
  t:step_until(function() return body.sleeping end)
  at(t, heavy, 112, 188, 2)
end)

test("a Mover's weight tips a seesaw, and it stays on", function(t)
  local plank, body = spawn("Crate", 0, 0, { width = 200, height = 8, mass = 5 })
  body:join(nil)
  local _, mover = spawn("Walker", 60, -18)
  for _ = 1, 20 do
    t:step()
    t:equal(mover.ground, plank)
  end
  assert(body.spin > 10)
end)

test("tall stacks stand and sleep, whether they are placed or dropped", function(t)
  for _, gap in ipairs { 0, 2 } do
    for _, height in ipairs { 10, 15, 20, 25 } do
      stage.tiles(t, "####")
      local top, body
      for i = 1, height do top, body = spawn("Crate", 64 + i % 3 - 1, 12 - (24 + gap) * i) end
      local x = stage.x(top)
      t:step_until(function() return body.sleeping end, 900)
      at(t, top, x, 12 - 24 * height, 4)
    end
  end
end)

test("a stack stands among a thousand restless bodies", function(t)
  stage.tiles(t, ("#"):rep(1000))
  for i = 1, 1000 do spawn("Ball", 200 + 20 * i, -8, { can_sleep = false }) end
  local top, body
  for i = 1, 10 do top, body = spawn("Crate", 64 + i % 3 - 1, 12 - 24 * i) end
  t:step_until(function() return body.sleeping end, 600)
  at(t, top, 64, -228, 6)
end)

test("what is left when most bodies go stays put, and tells of no old contact again", function(t)
  stage.tiles(t, ("#"):rep(1500))
  local doomed = {}
  for i = 1, 1500 do doomed[i] = spawn("Crate", 200 + 24 * i, -12) end
  spawn("Crate", 64, -12)
  local top = spawn("Crate", 64, -36)
  local bob, hung = spawn("Ball", 0, -200)
  hung:join(nil, { type = "rope", to_y = -50 })
  t:step(90)
  local told = #t:events("collision", top)
  for _, crate in ipairs(doomed) do crate:destroy() end
  t:step(90)
  at(t, top, 64, -36, 0.6)
  at(t, bob, 0, -200, 0.6)
  t:equal({ told, #t:events("collision", top) }, { 1, 1 })
end)

test("a body lands on a seam, and slides up a wall and along a ceiling, like anywhere", function(t)
  stage.tiles(t, (("#"):rep(40) .. "\n"):rep(40), 16)
  for offset = -3, 3 do
    local pole = spawn("Crate", 256 + offset, -200, { width = 4, fixed_rotation = true })
    t:step(90)
    at(t, pole, 256 + offset, -12, 0.3)
    pole:destroy()
  end
  local _, below = spawn("Crate", 30, 652, { friction = 0, vx = 130, gravity_scale = -1 })
  local beside, pressed = spawn("Crate", 652, 600, { friction = 0, vy = -130, gravity_scale = 0 })
  for _ = 1, 240 do
    pressed:apply_force(-900, 0)
    t:step()
  end
  t:near(below.vx, 130, 0.5)
  at(t, beside, 652, 80, 1)
end)

test("a conveyor carries a crate, and one that stops lets it sleep", function(t)
  local _, belt = spawn("Platform", 0, 0, { width = 400, surface_speed = 50 })
  local _, body = spawn("Crate", 0, -20)
  t:step(60)
  t:near(body.vx, 50, 0.5)
  belt.surface_speed = 0
  t:step_until(function() return body.sleeping end)
  belt.surface_speed = -50
  t:step(60)
  t:near(body.vx, -50, 0.5)
end)

test("a kinematic body at rest lets its load sleep, and wakes what it runs into", function(t)
  stage.room(t)
  local ram, ramming = spawn("Crate", 100, 212, { body = "kinematic" })
  local load, loaded = spawn("Crate", 100, 188)
  local crate, body = spawn("Crate", 150, 212)
  t:step_until(function() return ramming.sleeping and loaded.sleeping and body.sleeping end)
  ramming.vx = 60
  t:step(120)
  at(t, crate, stage.x(ram) + 24, 212, 1.5)
  at(t, load, stage.x(ram), 188, 4)
end)

test("a crate sleeps under a Mover, on a platform, and through a pause", function(t)
  local platform = spawn("Platform", 0, 0)
  local crate, body = spawn("Crate", 0, -20)
  spawn("Walker", 9, -60)
  t:step(200)
  assert(body.sleeping)
  world.paused = true
  platform:destroy()
  t:step(30)
  at(t, crate, 0, -20, 0.3)
  world.paused = false
  t:step(30)
  assert(stage.y(crate) > 50)
end)

test("bodies keep to their layers when there are more than 32", function(t)
  for i = 1, 40 do
    spawn("Crate", 0, 100 * i, { body = "static", layer = "shelf" .. i })
  end
  local crate = spawn("Crate", 0, 0, { collides_with = { "shelf35" } })
  t:step(300)
  at(t, crate, 0, 3476, 0.3)
end)

test("an automatic radius reads as the one in use", function(t)
  local _, body = spawn("Crate", 0, 0, { shape = "circle" })
  t:equal(body.radius, 12)
end)

test("hundreds of bodies that are made in one spot come apart, and none is lost", function(t)
  stage.room(t)
  local balls = {}
  for i = 1, 300 do balls[i] = spawn("Ball", 320, 150, { radius = 4 }) end
  t:step(600)
  for _, ball in ipairs(balls) do
    local x, y = ball:position()
    assert(x > 32 and x < 608 and y < 224)
    t:equal(physics.overlap_circle(x, y, 1), { ball })
  end
end)

test("each load of a save goes on in the same way, whatever came before it", function(t)
  stage.room(t)
  local platform = spawn("Platform", 300, 150, { vx = 10 })
  for i = 1, 60 do spawn(i % 2 == 0 and "Crate" or "Ball", 200 + i * 37 % 200, 50 + i) end
  t:step(100)
  world.save("heap")
  t:step()
  local function outcome()
    world.load("heap")
    t:step(120)
    platform:destroy()
    t:step(120)
    local places = {}
    for i, actor in ipairs(world.with("Physics")) do places[i] = { actor:position() } end
    return places
  end
  local first = outcome()
  for i = 1, 500 do spawn("Ball", 20 * i, 1000) end
  t:step(5)
  t:equal(outcome(), first)
  t:equal(#first, 60)
end)

test("a swinging chain keeps nearly its length, alone or among many bodies", function(t)
  for _, others in ipairs { 0, 400 } do
    t:level "<Level/>"
    for i = 1, others do spawn("Ball", 20 * i, 1000, { gravity_scale = 0, can_sleep = false }) end
    local last
    for i = 1, 20 do
      local link, body = spawn("Ball", i * 16, 0, { mass = i == 20 and 10 or 1 })
      body:join(last, { x = -8 })
      last = link
    end
    local longest = 0
    for _ = 1, 400 do
      t:step()
      longest = math.max(longest, math.sqrt((stage.x(last) - 8) ^ 2 + stage.y(last) ^ 2))
    end
    t:near(longest, 312, 20)
  end
end)

test("platforms carry crates just as well while a joint swings", function(t)
  local _, bob = spawn("Ball", 1000, 0)
  bob:join(nil, { type = "rod", to_x = -100 })
  local platform, moving = spawn("Platform", 0, 0)
  local crate = spawn("Crate", 0, -20)
  t:step(60)
  for _, vy in ipairs { -60, 0, 60 } do
    moving.vx, moving.vy = 60, vy
    t:step(100)
    t:near(stage.y(crate), stage.y(platform) - 20, 0.3)
    t:near(stage.x(crate), stage.x(platform), 12)
  end
end)
