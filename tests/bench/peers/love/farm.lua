-- A farm from above, sorted by depth: farmers walk, rest and till the ground, each in a coroutine.
local screen = require "screen"

local COLUMNS, ROWS = 80, 45

local function is_wall(x, y)
  local column, row = math.floor(x / 16), math.floor(y / 16)
  return column <= 0 or row <= 0 or column >= COLUMNS - 1 or row >= ROWS - 1
end

local function fits(x, y)
  return not (is_wall(x - 6, y - 4) or is_wall(x + 6, y - 4) or is_wall(x - 6, y + 4)
    or is_wall(x + 6, y + 4))
end

local function is_behind(a, b) return a.y < b.y end

return function(count)
  local graphics, crab, sheet = love.graphics, screen.image("CRAB"), screen.image("TILES")
  local frames, tiles = screen.frames(crab, 28, 20), screen.frames(sheet, 16, 16)
  local ground, farmers, chores = graphics.newSpriteBatch(sheet, COLUMNS * ROWS), {}, 0
  for y = 0, ROWS * 16 - 1, 16 do
    for x = 0, COLUMNS * 16 - 1, 16 do ground:add(tiles[is_wall(x, y) and 1 or 13], x, y) end
  end

  local function work(farmer, first)
    for chore = first, math.huge do
      farmer.vx, farmer.vy = math.cos(chore * 2.4) * 30, math.sin(chore * 2.4) * 30
      farmer.facing = farmer.vx < 0 and -1 or 1
      coroutine.yield(30 + chore % 4 * 15)
      farmer.vx, farmer.vy = 0, 0
      local column, row = math.floor(farmer.x / 16), math.floor(farmer.y / 16)
      ground:set(row * COLUMNS + column + 1, tiles[13 + chore % 4], column * 16, row * 16)
      chores = chores + 1
      coroutine.yield(30)
    end
  end

  for i = 1, count do
    local farmer = { x = 40 + i * 37 % 1200, y = 40 + i * 91 % 640, work = coroutine.wrap(work) }
    farmer.wakes = farmer.work(farmer, i)
    farmers[i] = farmer
  end

  local step = screen.step(function(dt, tick)
    for _, farmer in ipairs(farmers) do
      if tick >= farmer.wakes then farmer.wakes = tick + farmer.work() end
      if fits(farmer.x + farmer.vx * dt, farmer.y) then farmer.x = farmer.x + farmer.vx * dt end
      if fits(farmer.x, farmer.y + farmer.vy * dt) then farmer.y = farmer.y + farmer.vy * dt end
    end
    table.sort(farmers, is_behind)
    graphics.draw(ground)
    local frame = frames[math.floor(tick / 6) % #frames + 1]
    for _, farmer in ipairs(farmers) do
      graphics.draw(crab, frame, farmer.x, farmer.y, 0, farmer.facing, 1, 14, 10)
    end
  end)
  return step, function() return chores end
end
