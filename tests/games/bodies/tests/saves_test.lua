local TICKS = 700

--- All that a script can see of the bodies and Movers, to the last bit.
local function moment()
  local facts = { world.with("Stirrer")[1]:get("Stirrer").sum }
  for _, actor in ipairs(world.with("Physics")) do
    local body, place = actor:get("Physics"), actor:get("Position")
    facts[#facts + 1] = string.pack("ddddddB", place.x, place.y, place.angle, body.vx, body.vy,
      body.spin, body.sleeping and 1 or 0)
  end
  for _, actor in ipairs(world.with("Mover")) do
    facts[#facts + 1] = string.pack("dd", actor:position())
  end
  return table.concat(facts)
end

local function count_sleepers()
  local count = 0
  for _, actor in ipairs(world.with("Physics")) do
    local body = actor:get("Physics")
    if body.sleeping and body.body == "dynamic" then count = count + 1 end
  end
  return count
end

local function load(t, slot)
  world.load(slot)
  t:step()
end

for seed = 1, 6 do
  test("saves change nothing, and loads go on as the unbroken game: seed " .. seed, function(t)
    t:start()
    math.randomseed(seed)
    local is_saved = {}
    for _ = 1, 12 do is_saved[math.random(2, TICKS - 1)] = true end
    world.save("start")
    t:step()
    local unbroken = {}
    while world.tick() < TICKS do
      t:step()
      unbroken[world.tick()] = moment()
    end
    local function check(what)
      assert(moment() == unbroken[world.tick()], what .. " differs at tick " .. world.tick())
    end

    load(t, "start")
    local slots, sleepers = {}, 0
    while world.tick() < TICKS do
      if is_saved[world.tick()] then
        slots[#slots + 1] = "at" .. world.tick()
        world.save(slots[#slots])
        sleepers = sleepers + count_sleepers()
      end
      t:step()
      check("the game that was saved")
    end
    assert(sleepers > 0, "no save held a sleeping body")

    for _, slot in ipairs(slots) do
      load(t, slot)
      check("the load of " .. slot)
      for _ = 1, math.min(90, TICKS - world.tick()) do
        t:step()
        check("the load of " .. slot)
      end
    end
  end)
end

-- A load wakes every Mover, so one that slept in the air would fall only then.
test("a Mover falls when the plank that it sleeps on turns away in one tick", function(t)
  t:level "<Level/>"
  local plank = world.spawn("Paddle", 0, 0):get("Physics")
  local walker = world.spawn("Walker", 22, -13)
  t:step(10)
  plank.spin = 90 * 60
  t:step()
  plank.spin = 0
  t:step(20)
  assert(select(2, walker:position()) > 20)
end)
