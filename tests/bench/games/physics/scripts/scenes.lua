-- Each scene sets itself up for a count, and may return what to do in each tick.
local scenes = {}

-- The nth of the places on the floors, 30 pixels apart and clear of the gaps.
local function place(n)
  return 48 + n // 100 % 10 * 3200 + n % 100 * 30, 288 + n // 1000 % 98 * 320
end

local function spawn(type, n, rise, overrides)
  local x, y = place(n)
  return world.spawn(type, x, y - rise, overrides)
end

local function spawn_many(type, count, rise, overrides)
  local actors = {}
  for n = 1, count do actors[n] = spawn(type, n, rise, overrides) end
  return actors
end

local WALKING = { Mover = { vx = 120, senses_ledges = true } }

scenes["idle coins"] = function(count)
  spawn_many("Walker", 1000, 14, { Mover = { vx = 5 } })
  for n = 1, count do spawn("Coin", n, 60 + n // 98000 * 20) end
end

scenes["resting Movers, solids and bodies"] = function(count)
  for n = 1, count do spawn(({ "Walker", "Block", "Crate" })[n % 3 + 1], n, 14) end
end

scenes["walkers with triggers, all in one spot"] = function(count)
  for _ = 1, count do spawn("Biter", 1, 14, WALKING) end
  spawn("Walker", 3, 14, { Mover = { layer = "player" } })
end

scenes["walkers among huge and tiny triggers"] = function(count)
  spawn_many("Walker", count, 14, WALKING)
  spawn_many("Coin", count, 14, { Trigger = { width = 1, height = 1 } })
  for n = 1, 4 do spawn("Coin", n, 0, { Trigger = { width = 1e5, height = 1e5 } }) end
end

scenes["lifts with riders"] = function(count)
  local lifts = {}
  for n = 1, count do
    lifts[n] = spawn("Lift", 2 * n, 100):get("Mover")
    spawn("Walker", 2 * n, 118)
  end
  return function(tick)
    if tick % 30 ~= 1 then return end
    for _, lift in ipairs(lifts) do lift.vy = tick % 60 == 1 and -60 or 60 end
  end
end

scenes["Movers made and destroyed in a trigger"] = function(count)
  spawn("Coin", 1, 0, { Trigger = { width = 1e5, height = 1e5 } })
  local actors = {}
  return function(tick)
    if tick % 10 ~= 0 then return end
    for _, actor in ipairs(actors) do actor:destroy() end
    actors = spawn_many("Walker", count, 14)
  end
end

scenes["bodies made and destroyed while touching"] = function(count)
  local actors = {}
  return function(tick)
    if tick % 10 ~= 0 then return end
    for _, actor in ipairs(actors) do actor:destroy() end
    actors = spawn_many("Crate", count, 12, { Physics = { width = 30 } })
  end
end

scenes["bodies made in one spot"] = function(count)
  local actors = {}
  return function(tick)
    if tick % 60 ~= 2 then return end
    for _, actor in ipairs(actors) do actor:destroy() end
    for n = 1, count do actors[n] = spawn("Crate", 50, 100) end
  end
end

scenes["100 long rays over solids"] = function(count)
  spawn_many("Block", count, 12)
  return function()
    for n = 1, 100 do physics.raycast(40, 100 + n, 31000, 120 + n) end
  end
end

scenes["overlap_circle from each walker"] = function(count)
  local walkers = spawn_many("Walker", count, 14, WALKING)
  return function()
    for _, walker in ipairs(walkers) do
      local x, y = walker:position()
      physics.overlap_circle(x, y, 40)
    end
  end
end

scenes["100 set_tile among sleeping bodies"] = function(count)
  spawn_many("Crate", count, 12)
  return function(tick)
    for n = 1, 100 do physics.set_tile(n * 32, 100, tick % 2 == 0 and "solid" or "empty") end
  end
end

scenes["restless bodies on tiles"] = function(count)
  spawn_many("Crate", count, 12, { Physics = { can_sleep = false } })
end

scenes["one path, about this many cells long"] = function(count)
  local x, y = place(math.min(count, 900) + math.min(count // 100, 97) * 1000)
  return function()
    assert(physics.find_path(48, 100, x, y - 16, { width = 20, height = 28, max_cells = 1e6 }))
  end
end

scenes["followers with no way past a door"] = function(count)
  for row = 1, 998 do physics.set_tile(16000, row * 32, row == 8 and "empty" or "solid") end
  world.spawn("Gate", 16016, 272)
  world.spawn("Walker", 20000, 274):add_tag("player")
  for n = 1, count do spawn("Follower", 50 + n * 10, 100) end
end

return scenes
