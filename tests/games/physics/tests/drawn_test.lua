-- Ground that was drawn in Tiled: slopes of any angle, cut up by cells that are not square.
local stage = require "tests.stage"
local spawn = stage.spawn

test("it walks drawn hills both ways, and stops at the cliff and under the roof", function(t)
  for _ = 1, 25 do
    t:level "levels/drawn.tmx"
    local width, speed = 4 + 30 * math.random(), 40 + 900 * math.random()
    local walker, mover = spawn("Walker", 60, 170, { width = width })
    t:step(30)
    for _, direction in ipairs { 1, -1 } do
      mover.vx = direction * speed
      t:step()
      t:step_until(function()
        assert(mover.on_ground, "it hopped")
        return mover.on_wall
      end, 1200)
      local edge = stage.x(walker) + direction * width / 2
      t:near(edge, direction > 0 and 700 or 23 * 120 / 195, 0.1)
    end
  end
end)

test("it slips down a face that is too steep to stand on", function(t)
  t:level "levels/drawn.tmx"
  local walker = spawn("Walker", 705, 20)
  t:step(90)
  stage.at(t, walker, 690, 196, 2)
  t:equal(#t:events("landed", walker), 1)
end)

test("a ball rolls down drawn ground as if it were one piece", function(t)
  t:level "levels/drawn.tmx"
  local ball, body = spawn("Ball", 290, 160)
  t:step(15)
  local speed = body.vx
  while stage.x(ball) < 400 do
    t:step()
    assert(body.vx > speed)
    speed = body.vx
  end
end)

test("a Tiled rectangle sizes a Mover and a Trigger", function(t)
  t:level "levels/drawn.tmx"
  local wide, shot = world.find("wide"), spawn("Shot", 918, 25)
  t:step()
  t:equal({ wide:get("Mover").width, wide:get("Mover").height }, { 100, 10 })
  t:equal(wide:get("Trigger"):overlapping(), { shot })
end)
