-- Paths among solid actors and other shapes that are off the grid.
local stage = require "tests.stage"
local spawn = stage.spawn

local function block(left, top, right, bottom, props)
  props = props or {}
  props.width, props.height = right - left, bottom - top
  return spawn("Platform", (left + right) / 2, (top + bottom) / 2, props)
end

--- The path's length, after checking that a box can go all along it; or nil.
local function walk(x, y, goal_x, goal_y, options)
  local path, length = physics.find_path(x, y, goal_x, goal_y, options), 0
  for _, corner in ipairs(path or {}) do
    local leg = math.sqrt((corner.x - x) ^ 2 + (corner.y - y) ^ 2)
    for along = 0, leg, 2 do
      local part = leg > 0 and along / leg or 0
      local at_x, at_y = x + (corner.x - x) * part, y + (corner.y - y) * part
      assert(not stage.in_wall(at_x, at_y, options.width, options.height))
      assert(#physics.overlap_box(at_x, at_y, options.width - 0.01, options.height - 0.01) == 0)
    end
    x, y, length = corner.x, corner.y, length + leg
  end
  return path and length
end

local function sized(size, diagonal) return { width = size, height = size, diagonal = diagonal } end

test("a path goes round the solid actors that stand still and would stop the follower", function(t)
  stage.room(t)
  local _, gate = block(300, 32, 304, 224, { layer = "gates" })
  local function is_open(options)
    return physics.find_path(100, 100, 500, 100, options) ~= nil
  end
  t:equal({ is_open(), is_open { layers = "gates" }, is_open { layers = { "tiles", "default" } } },
    { false, false, true })
  for field, value in pairs { solid = false, one_way = true, vx = 5 } do
    local before = gate[field]
    gate[field] = value
    assert(is_open())
    gate[field] = before
    assert(not is_open())
  end
  t:raises("layers must be", function() is_open { layers = 3 } end)
end)

test("the follower and what it seeks are not in the way, nor is a body that gives way", function(t)
  stage.room(t)
  block(90, 90, 110, 110)
  block(490, 90, 510, 110)
  local _, crate = spawn("Crate", 300, 100)
  t:equal(physics.find_path(100, 100, 500, 100, sized(20)), { { x = 500, y = 100 } })
  crate.body = "static"
  assert(#physics.find_path(100, 100, 500, 100, sized(20)) > 1)
end)

test("a gap is found wherever it lies, just when the follower fits it", function(t)
  for top = 60, 92, 3.7 do
    for _, diagonal in ipairs { true, false } do
      stage.room(t)
      block(250, 32, 390, top)
      block(250, top + 20, 390, 224)
      assert(walk(112, 176, 528, 176, sized(20, diagonal)))
      t:equal(walk(112, 176, 528, 176, sized(20.1, diagonal)), nil)
    end
  end
end)

test("a path passes between slopes, which fill only half of their cells", function(t)
  stage.tiles(t, "####\n#.\\#\n#\\.#\n####")
  assert(walk(48, 48, 80, 80, sized(8)))
end)

test("a level without tiles has paths too", function(t)
  block(100, -500, 110, 40)
  t:near(walk(0, 0, 200, 0, sized(10)), 225, 15)
end)

-- With whole numbers, any gap that the follower fits has room for it at a whole-numbered place.
local function flood(size, solids, x, y)
  local reached, queue = { [x * 1000 + y] = true }, { x * 1000 + y }
  local function is_free(at_x, at_y)
    for _, box in ipairs(solids) do
      if at_x + size / 2 > box[1] and at_x - size / 2 < box[3] and at_y + size / 2 > box[2]
        and at_y - size / 2 < box[4] then
        return false
      end
    end
    return not stage.in_wall(at_x, at_y, size, size)
  end
  if not is_free(x, y) then return nil end
  for _, key in ipairs(queue) do
    for _, step in ipairs { 1, -1, 1000, -1000 } do
      local next_key = key + step
      if reached[next_key] == nil then
        reached[next_key] = is_free(next_key // 1000, next_key % 1000)
        if reached[next_key] then queue[#queue + 1] = next_key end
      end
    end
  end
  return reached, is_free
end

test("among random tiles and solids, there is a path just when a flood finds one", function(t)
  local answers = { [true] = 0, [false] = 0 }
  for _ = 1, 40 do
    stage.random_map(t, 10, 10, "......#", 8)
    local solids, size = {}, math.random(1, 5) * 2
    for index = 1, 7 do
      local left, top = math.random(8, 70), math.random(8, 70)
      local long, short = math.random(2, 30), math.random(1, 6)
      if index % 2 == 0 then long, short = short, long end
      solids[index] = { left, top, left + long, top + short }
      block(table.unpack(solids[index]))
    end
    local x, y, reached, is_free
    for _ = 1, 50 do
      if not reached then
        x, y = math.random(10, 70), math.random(10, 70)
        reached, is_free = flood(size, solids, x, y)
      end
    end
    for _ = 1, reached and 30 or 0 do
      local goal_x, goal_y = math.random(10, 70), math.random(10, 70)
      if is_free(goal_x, goal_y) then
        local expected = reached[goal_x * 1000 + goal_y] == true
        t:equal(walk(x, y, goal_x, goal_y, sized(size)) ~= nil, expected)
        answers[expected] = answers[expected] + 1
      end
    end
    t:step()
  end
  assert(answers[true] > 50 and answers[false] > 20)
end)

test("what one search learns of a dead end never outlasts the dead end", function(t)
  local half = ("."):rep(30)
  stage.tiles(t, (half .. "#" .. half .. "\n"):rep(40))
  local function is_open(size)
    local there = physics.find_path(100, 100, 1800, 100, sized(size)) ~= nil
    t:equal(physics.find_path(1800, 100, 100, 100, sized(size)) ~= nil, there)
    return there
  end
  assert(not is_open(20))
  physics.set_tile(970, 650, "empty")
  assert(is_open(20) and not is_open(40))
  local door = block(974, 640, 978, 672)
  assert(not is_open(20))
  door:set_position(976, 676)
  assert(is_open(20) and not is_open(22))
  door:destroy()
  assert(is_open(22))
end)
