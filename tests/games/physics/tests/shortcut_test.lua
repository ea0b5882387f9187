-- The engine skips work where it can tell the answer. Here each shortcut meets the long way round.
local stage = require "tests.stage"
local spawn = stage.spawn

local function between(low, high) return low + (high - low) * math.random() end
local function pick(list) return list[math.random(#list)] end

local FIELDS = { "vx", "vy", "on_ground", "wall_side", "in_deadly", "climbing" }

local Diary = component "Diary" { vars = { events = {} } }

function Diary:on_event(name, event)
  table.insert(self.events, { name, world.tick(), event.speed or false })
end

--- Two Movers that are alike, but that the second is stopped by the layer "veil" too.
local function spawn_pair(x, y, props, layer)
  local pair = {}
  for index, layers in ipairs { { layer }, { layer, "veil" } } do
    props.collides_with = layers
    pair[index] = spawn("Walker", x, y, props)
    pair[index]:add("Diary")
  end
  return pair
end

local function set(pair, field, value)
  pair[1]:get("Mover")[field], pair[2]:get("Mover")[field] = value, value
end

local function state_of(actor)
  local state, mover = { actor:position() }, actor:get("Mover")
  for _, field in ipairs(FIELDS) do state[field] = mover[field] end
  state.events, actor:get("Diary").events = actor:get("Diary").events, {}
  return state
end

local function floors(kinds)
  local rows = {}
  for row = 1, 16 do
    local cells = {}
    for column = 1, 40 do
      local odd = math.random(#kinds)
      cells[column] = math.random() < 0.06 and kinds:sub(odd, odd) or row % 4 == 0 and "#" or "."
    end
    rows[row] = "#" .. table.concat(cells) .. "#"
  end
  return table.concat(rows, "\n") .. "\n" .. ("#"):rep(42)
end

-- A solid actor nearby calls for the full step. The veil is near everyone, and stops nobody, since
-- it is one-way and they are all below its top.
test("a walk along a flat floor gives exactly what the full step does", function(t)
  for _, size in ipairs { 8, 21, 32 } do
    stage.tiles(t, floors(".#/\\=H^"), size)
    spawn("Platform", 0, 0, { width = 1e5, height = 1e5, one_way = true, layer = "veil" })
    local all = {}
    for index = 1, 20 do
      all[index] = spawn_pair(between(2, 40) * size, between(1, 15) * size, {
        width = between(0.2, 2) * size, height = between(0.2, 2) * size,
        gravity_scale = pick { 0, 1, 1, 1, 3 }, step_height = pick { 0, size / 3 },
        senses_ledges = index % 3 == 0,
      }, "tiles")
    end
    for _ = 1, 400 do
      local pair = pick(all)
      set(pair, "vx", between(-1, 1) * pick { 30, 200, 600 })
      if math.random() < 0.1 then set(pair, "vy", between(-300, 300)) end
      if math.random() < 0.05 then set(pair, "height", between(0.2, 2) * size) end
      if math.random() < 0.2 then
        local x, y = pair[1]:position()
        physics.set_tile(x + between(-3, 3) * size, math.min(y + between(-1, 1) * size, 15 * size),
          pick { "solid", "empty", "deadly", "slope_up" })
      end
      t:step()
      for _, each in ipairs(all) do t:equal(state_of(each[1]), state_of(each[2])) end
    end
  end
end)

-- Past 240 pixels a second along both axes, the full step is made in legs, which round otherwise.
test("a flight through everything gives exactly what the full step does", function(t)
  stage.random_map(t, 20, 20, "..#^/")
  local all = {}
  for index = 1, 20 do all[index] = spawn_pair(300, 300, { gravity_scale = 0 }, "none") end
  for _ = 1, 300 do
    local pair = pick(all)
    set(pair, "vx", pick { 0, between(-240, 240), between(-1e5, 1e5) })
    set(pair, "vy", pick { 0, between(-240, 240) })
    t:step()
    for _, each in ipairs(all) do t:equal(state_of(each[1]), state_of(each[2])) end
  end
end)

test("a short ray hits just what the start of a long one does", function(t)
  local STRETCH = 1024
  local hits = 0
  for _, size in ipairs { 8, 21, 32 } do
    stage.random_map(t, 20, 20, "........#/\\=H^", size)
    for _ = 1, 4000 do
      local x, y = between(-1, 21) * size, between(-1, 21) * size
      if math.random() < 0.3 then x, y = x // size * size, y // size * size end
      local dx, dy = pick { 0, between(-2, 2) * size }, between(-2, 2) * size
      if math.random() < 0.5 then dx, dy = dy, dx end
      local hit = physics.raycast(x, y, x + dx, y + dy)
      local far_hit, far_x, far_y = physics.raycast(x, y, x + dx * STRETCH, y + dy * STRETCH)
      local length = math.abs(dx) + math.abs(dy)
      t:equal(hit, far_hit and math.abs(far_x - x) + math.abs(far_y - y) <= length)
      hits = hits + (hit and 1 or 0)
    end
  end
  assert(hits > 1000)
end)

test("a query finds slow Movers just where they are, however they change on the way", function(t)
  stage.tiles(t, "#")
  -- A moving trigger has them indexed during the step, when it is known where they are heading.
  spawn("Unsized", 0, -100, { vx = 10, collides_with = "none" })
  local all, found = {}, 0
  for index = 1, 60 do
    all[index] = spawn("Shot", between(0, 200), between(0, 200), { collides_with = "none" })
  end
  local function touches(actor, x, y, radius)
    local mover = actor:get("Mover")
    local dx = math.max(math.abs(stage.x(actor) - x) - mover.width / 2, 0)
    local dy = math.max(math.abs(stage.y(actor) - y) - mover.height / 2, 0)
    return mover.layer == "shot" and dx * dx + dy * dy < (radius - 1e-3) ^ 2
  end
  for _ = 1, 600 do
    local mover = pick(all):get("Mover")
    mover.vx, mover.vy = between(-1, 1) * pick { 0, 20, 80, 300 }, between(-60, 60)
    if math.random() < 0.2 then mover.width = between(1, 30) end
    if math.random() < 0.2 then mover.layer = pick { "shot", "shot", "other" } end
    if math.random() < 0.3 then pick(all):set_position(between(0, 200), between(0, 200)) end
    t:step()
    local grazed = pick(all):get("Mover")
    for _, side in ipairs { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } } do
      local x, y = grazed.actor:position()
      x, y = x + side[1] * (grazed.width / 2 + 4.9), y + side[2] * (grazed.height / 2 + 4.9)
      local expected = {}
      for _, actor in ipairs(all) do
        if touches(actor, x, y, 5) then expected[#expected + 1] = actor end
      end
      t:equal(physics.overlap_circle(x, y, 5, "shot"), expected)
      found = found + #expected
    end
  end
  assert(found > 500)
end)
