test("a tween moves an actor, arrives exactly and says so once", function(t)
  local actor = world.spawn("Plain", 0, 0)
  tween.to(actor, 1, { x = 60, y = 0.3 }, { event = "arrived" })
  t:step(30)
  t:near(actor:position(), 30)
  assert(tween.active(actor) and tween.active(actor, "x") and not tween.active(actor, "angle"))
  t:step(30)
  t:equal({ actor:position() }, { 60, 0.3 })
  t:equal({ tween.active(actor), #t:events("arrived", actor) }, { false, 1 })
end)

test("a new tween of a field replaces the old, and cancel leaves it where it is", function(t)
  local box = { a = 0, b = 0 }
  tween.to(box, 1, { a = 60, b = 60 })
  t:step(10)
  tween.to(box, 0.5, { a = -20 }, { delay = 0.5 })
  t:step(20)
  tween.cancel(box, "b")
  t:near(box.a, 10)
  t:step(60)
  t:equal(box, { a = -20, b = 30 })
end)

test("colours blend by channel, and an overshoot stays in range", function(t)
  local render = world.spawn("Dancer"):get("Render")
  render.tint, render.alpha = "#ff0000", 0
  tween.to(render, 1, { tint = "#0000ff" })
  tween.to(render, 0.7, { alpha = 1 }, { ease = "back" })
  t:step(30)
  t:equal({ render.tint, render.alpha }, { 0x800080ff, 1 })
end)

test("a tween pauses with the world and ends with its component", function(t)
  local probe = world.spawn("Probe"):get("Probe")
  probe.glow = 0
  tween.to(probe, 1, { glow = 60 }, { event = "done" })
  t:step(6)
  world.paused = true
  t:step(6)
  world.paused = false
  probe.actor:remove("Probe")
  t:step(60)
  t:near(probe.glow, 6)
  t:equal({ tween.active(probe), #t:events("done") }, { false, 0 })
end)

test("every easing runs from 0 to 1 without a jump", function(t)
  for ease in ("linear in out in_out sine back elastic bounce"):gmatch("%S+") do
    t:equal({ tween.ease(ease, 0), tween.ease(ease, 1) }, { 0, 1 })
    for i = 1, 1000 do
      t:near(tween.ease(ease, i / 1000), tween.ease(ease, (i - 1) / 1000), 0.02)
    end
  end
end)

test("mistakes with tweens are loud", function(t)
  local actor = world.spawn("Dancer")
  t:raises("Position has no field 'z'", function() tween.to(actor, 1, { z = 1 }) end)
  t:raises("cannot tween 'a' from or to nil", function() tween.to({}, 1, { a = 1 }) end)
  t:raises("must be at most 1", function() tween.to(actor:get("Render"), 1, { alpha = 2 }) end)
  t:raises("did you mean 'bounce'", function() tween.to(actor, 1, {}, { ease = "bonce" }) end)
  t:raises("got NaN", function() tween.to(actor, 0 / 0, {}) end)
end)

test("tweens of properties are found and replaced while many others end", function(t)
  local actors = {}
  for i = 1, 40 do
    actors[i] = world.spawn("Plain", 0, 0)
    tween.to(actors[i], i % 4 == 0 and 1 or 0.1, { x = 60, y = 60, angle = 60 })
  end
  t:step(30)
  for i = 4, 40, 4 do
    local actor = actors[i]
    tween.cancel(actor, "x")
    for _ = 1, 10 do tween.to(actor, 0.5, { y = -1 }) end
    t:equal({ tween.active(actor, "x"), tween.active(actor, "y"), tween.active(actors[i - 1]) },
      { false, true, false })
  end
  tween.cancel(actors[4]:get("Position"))
  t:step(30)
  t:equal({ actors[4]:position() }, { 30, 30 })
  t:equal({ actors[8]:get("Position").angle, actors[8]:position() }, { 60, 30, -1 })
end)

test("tweens of tables and of properties end in the order in which they began", function(t)
  local actor, box = world.spawn("Plain", 0, 0), { a = 0, b = 0 }
  tween.to(box, 0.1, { a = 1 }, { event = "done" })
  tween.to(actor, 0.1, { x = 1 }, { event = "done" })
  tween.to(box, 0.1, { b = 1 }, { event = "done" })
  t:step(6)
  local are_targeted = {}
  for i, event in ipairs(t:events("done")) do are_targeted[i] = event.target == actor end
  t:equal(are_targeted, { false, true, false })
  t:equal({ math.type(box.a), tween.active(box) }, { "integer", false })
end)

test("a tween of a component does not pass to one that takes its place", function(t)
  local actor = world.spawn("Plain", 0, 0)
  local first = actor:add("Probe")
  first.glow = 0
  tween.to(first, 1, { glow = 60 })
  t:step(10)
  actor:remove("Probe")
  t:step(1)
  local second, glow = actor:add("Probe"), first.glow
  t:step(10)
  t:equal({ first.glow, tween.active(second) }, { glow, false })
end)
