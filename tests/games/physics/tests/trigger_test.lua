local stage = require "tests.stage"
local spawn = stage.spawn

local function counts(t, target)
  return { #t:events("enter", target), #t:events("exit", target) }
end

test("enter and exit come once each, with the side", function(t)
  local zone, trigger = spawn("Zone", 100, 0)
  local shot = spawn("Shot", 0, 0, { vx = 120 })
  t:step(50)
  t:equal(trigger:overlapping(), { shot })
  t:step(50)
  t:equal(counts(t, zone), { 1, 1 })
  local enter = t:events("enter")[1]
  t:equal({ enter.other, enter.nx, enter.ny, enter.tick }, { shot, -1, 0, 42 })
  t:equal(trigger:overlapping(), {})
end)

test("a stomp is known, even on the very corner", function(t)
  spawn("Zone", 0, 0)
  spawn("Walker", 25, -200)
  t:step(60)
  t:equal({ t:events("enter")[1].nx, t:events("enter")[1].ny }, { 0, -1 })
end)

test("it sees the fastest pass, whichever of them moves, but not a jump", function(t)
  local box, ring = spawn("Zone", 500, 0), spawn("Zone", 700, 0, { type = "circle" })
  spawn("Shot", 0, 0, { vx = 1e5 })
  local knight = spawn("Knight", 0, 300, { vx = 1e5 })
  spawn("Shot", 900, 300)
  local skipped, jumper = spawn("Zone", 500, 600), spawn("Shot", 0, 600)
  t:step()
  jumper:set_position(1000, 600)
  t:step(2)
  t:equal({ counts(t, box), counts(t, ring), counts(t, knight) }, { { 1, 1 }, { 1, 1 }, { 1, 1 } })
  t:equal(counts(t, skipped), { 0, 0 })
end)

test("a circle has no corners", function(t)
  local _, trigger = spawn("Zone", 0, 0, { type = "circle", radius = 50 })
  local inside = spawn("Shot", 35, 35)
  spawn("Shot", 40, 40)
  t:step()
  t:equal(trigger:overlapping(), { inside })
end)

test("detects chooses layers, and follows changes on either side", function(t)
  local _, trigger = spawn("Zone", 0, 0, { detects = "shot" })
  local shot, mover = spawn("Shot", 0, 0)
  local other = spawn("Walker", 0, 0, { gravity_scale = 0 })
  t:step(5)
  t:equal(trigger:overlapping(), { shot })
  mover.layer = "spent"
  t:step(5)
  t:equal(trigger:overlapping(), {})
  trigger.detects = "default spent"
  t:step(5)
  t:equal(trigger:overlapping(), { shot, other })
  trigger.enabled = false
  t:step()
  t:equal(counts(t), { 3, 3 })
end)

test("areas are named, switched and mirrored", function(t)
  local knight = spawn("Knight", 0, 0)
  local trigger = knight:get("Trigger")
  local right, left = spawn("Shot", 35, 0), spawn("Shot", -35, 0)
  t:step(3)
  t:equal(counts(t), { 0, 0 })
  trigger:set_area_enabled("sword", true)
  t:step(3)
  t:equal({ trigger:overlapping("sword"), trigger:overlapping("body") }, { { right }, {} })
  t:equal(t:events("enter")[1].area, "sword")
  knight:set_facing(-1)
  t:step()
  t:equal(trigger:overlapping("sword"), { left })
  assert(trigger:area_enabled("sword"))
  t:raises("did you mean 'sword'", function() trigger:overlapping("sord") end)
end)

test("an unsized area follows its Mover's size, else is 32 square", function(t)
  local knight, mover = spawn("Knight", 0, 0)
  local shot = spawn("Shot", 0, -12)
  local _, plain = spawn("Zone", 200, 0, { width = 0, height = 0 })
  local near = spawn("Shot", 217, 0)
  spawn("Shot", 218, 0)
  t:step()
  t:equal({ knight:get("Trigger"):overlapping(), plain:overlapping() }, { { shot }, { near } })
  mover.height = 14
  t:step()
  t:equal(knight:get("Trigger"):overlapping(), {})
end)

test("destroying or removing either side ends the contact", function(t)
  local endings = {
    function(zone) zone:destroy() end,
    function(_, shot) shot:destroy() end,
    function(zone, shot) zone:destroy(); shot:destroy() end,
    function(_, shot) shot:remove("Mover") end,
  }
  for _, ending in ipairs(endings) do
    t:level "<Level/>"
    local zone, shot = spawn("Zone", 0, 0), spawn("Shot", 0, 0)
    t:step(5)
    ending(zone, shot)
    t:step(5)
    t:equal(counts(t, zone), { 1, 1 })
  end
end)

test("a Mover that is replaced within a tick leaves and enters again", function(t)
  local zone, trigger = spawn("Zone", 0, 0)
  local shot = spawn("Shot", 0, 0)
  t:step(3)
  shot:remove("Mover")
  shot:add("Mover", { gravity_scale = 0 })
  t:step(3)
  t:equal({ counts(t, zone), trigger:overlapping() }, { { 2, 1 }, { shot } })
end)

test("it sees a sleeping body, by its true shape", function(t)
  stage.room(t)
  local ball, body = spawn("Ball", 100, 216)
  t:step_until(function() return body.sleeping end)
  local _, over = spawn("Zone", 100, 200)
  local _, corner = spawn("Zone", 123, 193)
  t:step()
  t:equal({ over:overlapping(), corner:overlapping() }, { { ball }, {} })
end)

test("what happened during a pause is seen after it", function(t)
  local zone, shot = spawn("Zone", 0, 0), spawn("Shot", 100, 0)
  t:step(3)
  world.paused = true
  shot:set_position(0, 0)
  t:step(3)
  t:equal(counts(t, zone), { 0, 0 })
  world.paused = false
  t:step()
  t:equal(counts(t, zone), { 1, 0 })
end)

test("the finest graze of a fast pass is seen, and the finest miss is not", function(t)
  local diagonal = math.sqrt(0.5)
  local cases = { -- the zone, who passes it on a diagonal, and how far aside they just touch
    { { type = "circle", radius = 400 }, "Shot", {}, 400 + 4 * diagonal },
    { { type = "circle", radius = 400 }, "Ball", {}, 408 },
    { { width = 400, height = 400 }, "Ball", {}, 400 * diagonal + 8 },
    { { width = 400, height = 400 }, "Crate", { shape = "polygon", points = "-8,-8 8,8 8,-8" },
      400 * diagonal },
  }
  for _, case in ipairs(cases) do
    for margin, expected in pairs { [-0.002] = 1, [0.002] = 0 } do
      t:level '<Level gravity="0"/>'
      local zone = spawn("Zone", 0, 0, case[1])
      local aside = (case[4] + margin) * diagonal
      local _, passer = spawn(case[2], aside - 777, -aside - 777, case[3])
      passer.vx, passer.vy = 1e5, 1e5
      t:step(2)
      t:equal({ #t:events("enter", zone), #t:events("exit", zone) }, { expected, expected })
    end
  end
end)

test("an automatic size reads as the size in use, and stays automatic", function(t)
  local actor, mover = spawn("Unsized", 0, 0, { width = 20, height = 30 })
  local trigger = actor:get("Trigger")
  t:equal({ trigger.width, trigger.height, trigger.radius, trigger.offset_x }, { 20, 30, 15, 0 })
  trigger.width = trigger.width * 4
  mover.height = 10
  t:equal({ trigger.width, trigger.height, trigger.radius }, { 80, 10, 40 })
  trigger.width = 0
  t:equal(trigger.width, 20)
end)
