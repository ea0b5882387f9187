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

test("a polygon with no inside is an error, and stands in as a box", function(t)
  t:expect_error("three points that are not on one line")
  spawn("Crate", 0, 0, { shape = "polygon", points = "0,0 5,5 10,10" })
  t:expect_error("edges that cross")
  spawn("Crate", 0, 0, { shape = "polygon", points = "0,0 10,10 10,0 0,10" })
  t:step(5)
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
