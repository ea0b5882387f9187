local stage = require "tests.stage"
local spawn = stage.spawn

test("a ray stops at tiles, from inside the map or far outside", function(t)
  stage.tiles(t, ".....\n.=./#")
  t:equal({ physics.raycast(144, 0, 144, 100) }, { true, 144, 32, nil, 0, -1 })
  t:equal({ physics.raycast(1e6, 48, 0, 48) }, { true, 160, 48, nil, 1, 0 })
  t:equal({ physics.raycast(144, 0, 144, 31) }, { false })
  t:near(select(2, physics.raycast(0, 48, 200, 48)), 112, 1e-9)
  assert(physics.raycast(48, 0, 48, 100) and not physics.raycast(48, 100, 48, 0))
  assert(physics.raycast(144, 48, 144, -100) and not physics.raycast(144, 32, 144, -100))
end)

test("a ray sees solids, or the layers that are named, and never its own start", function(t)
  stage.room(t)
  local eye, shot = spawn("Walker", 100, 100), spawn("Shot", 200, 100)
  local ball = spawn("Ball", 300, 100)
  local function seen(layers) return (select(4, physics.raycast(100, 100, 700, 100, layers))) end
  t:equal({ seen(), seen("shot"), seen("default"), seen { "tiles", "shot" } },
    { ball, shot, ball, shot })
  assert(not physics.raycast(100, 100, 700, 100, "nothing_is_here"))
  shot:destroy()
  ball:set_position(300, 200)
  t:equal(seen("all"), nil)
  t:equal((select(4, physics.raycast(150, 100, 0, 100, "default"))), eye)
end)

test("overlaps are exact, sorted and up to date", function(t)
  local first, second = spawn("Shot", 500, 0), spawn("Ball", 20, 20)
  first:set_position(0, 0)
  t:equal(physics.overlap_box(0, 0, 40, 40), { first, second })
  t:equal(physics.overlap_box(0, 0, 27, 27), { first })
  t:equal(physics.overlap_circle(0, 0, 20), { first })
  t:equal(physics.overlap_circle(0, 0, 21, "default"), { second })
end)

test("tiles are read and changed by a point in them", function(t)
  stage.tiles(t, "#=H^/\\.")
  local kinds = {}
  for column = 0, 7 do kinds[column + 1] = physics.tile_at(column * 32, 0) end
  t:equal(kinds,
    { "solid", "one_way", "ladder", "deadly", "slope_up", "slope_down", "empty", "empty" })
  assert(physics.set_tile(200, 10, "solid") and not physics.set_tile(-1, 10, "solid"))
  t:equal(physics.tile_at(223.9, 31.9), "solid")
  t:raises("did you mean 'solid'", function() physics.set_tile(0, 0, "soild") end)
end)

local MAZE = [[
  .........
  .........
  ####.##..
  .........
  .........]]

test("a path goes straight if it can, else round, by a gap that fits", function(t)
  stage.tiles(t, MAZE)
  t:equal(physics.find_path(10, 10, 250, 50), { { x = 250, y = 50 } })
  local function furthest(options)
    local x = 0
    for _, corner in ipairs(physics.find_path(32, 32, 32, 128, options)) do
      x = math.max(x, corner.x)
    end
    return x
  end
  t:equal({ furthest(), furthest { width = 40, height = 40 } }, { 144, 256 })
  t:equal(physics.find_path(32, 32, 32, 128, { max_cells = 3 }), nil)
  t:equal(physics.find_path(32, 32, 16, 80), nil)
  t:raises("did you mean 'width'", function() physics.find_path(0, 0, 1, 1, { widht = 3 }) end)
end)

test("on random maps, a path exists just when a flood finds one, and is clear of walls", function(t)
  local found = 0
  for round = 1, 60 do
    stage.random_map(t, 16, 16, "..#")
    physics.set_tile(48, 48, "empty")
    local reached = {}
    local function flood(x, y)
      if reached[x * 1000 + y] or physics.tile_at(x, y) ~= "empty" then return end
      reached[x * 1000 + y] = true
      flood(x + 32, y); flood(x - 32, y); flood(x, y + 32); flood(x, y - 32)
    end
    flood(48, 48)
    local goal_x, goal_y = math.random(14) * 32 + 16, math.random(14) * 32 + 16
    local options = { width = 20, height = 28, diagonal = round % 3 > 0 }
    local path = physics.find_path(48, 48, goal_x, goal_y, options)
    t:equal(path ~= nil, reached[goal_x * 1000 + goal_y] == true)
    local x, y = 48, 48
    for _, corner in ipairs(path or {}) do
      assert(options.diagonal or corner.x == x or corner.y == y)
      for part = 0, 1, 1 / 128 do
        assert(not stage.in_wall(x + (corner.x - x) * part, y + (corner.y - y) * part, 20, 28))
      end
      x, y = corner.x, corner.y
      found = found + 1
    end
  end
  assert(found > 50)
end)

test("a ray at the level of the feet skims the floor and meets the wall", function(t)
  stage.room(t)
  t:equal({ physics.raycast(100, 224, 700, 224) }, { true, 608, 224, nil, -1, 0 })
  t:equal(physics.raycast(100, 224, 120, 224), false)
end)
