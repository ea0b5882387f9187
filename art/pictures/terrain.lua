-- Tilesets, in the order that docs/levels.md gives. After the 32 frames that collide come:
-- 33-40 things that stand on the ground, 41-42 things that hang, 43-44 back wall or floor, 45 post,
-- 46-47 the ends of a back wall, 48 railing. The ship adds 49-51, its side and a window.
local Canvas = require "art.lib.canvas"
local output = require "art.lib.output"
local palette = require "art.lib.palette"
local parts = require "art.lib.grids" "terrain"
local pattern = require "art.lib.pattern"

local SIZE, FAR = 16, 99
local chance, step = pattern.chance, palette.step

---How far a pixel is from open air in each direction.
---@alias art.Depths { top: number, side: number, bottom: number }

---@class art.Terrain
---@field ground fun(x: integer, y: integer, depths: art.Depths, variant: integer): art.Colour
---@field wall fun(x: integer, y: integer, variant: integer): art.Colour
---@field spikes string
---@field vines string
---@field rounded boolean

local STONES = { { 3, 3 }, { 11, 1 }, { 8, 8 }, { 15, 9 }, { 3, 12 }, { 10, 14 } }

---Cobbles that repeat every tile: 0 in a crack, 1 shaded, 2 plain, 3 lit.
---@param x integer
---@param y integer
---@return integer
local function cobble(x, y)
  local nearest, second, slant = FAR, FAR, 0
  for _, stone in ipairs(STONES) do
    local dx, dy = (x - stone[1] + 8) % SIZE - 8, (y - stone[2] + 8) % SIZE - 8
    local distance = math.sqrt(dx * dx * 0.8 + dy * dy)
    second = math.min(second, math.max(distance, nearest))
    if distance < nearest then
      nearest, slant = distance, dx * 0.5 + dy
    end
  end
  if second - nearest < 0.75 then return 0 end
  return slant < -1.4 and 3 or slant > 1.4 and 1 or 2
end

---Rock that is lit near the air and dark within, under a ragged cap of growth.
---@param rock string
---@param cap string
---@param thickness number
local function rocky(rock, cap, thickness)
  local core = palette.mix(step(rock, 1), step(rock, 2), 0.35)
  ---@param depths art.Depths
  return function(x, y, depths, variant)
    local fringe = thickness + pattern.hills(x, SIZE, 5, 3) * 3
    if depths.top < 1 then return step(cap, 4) end
    if depths.top < fringe then return step(cap, depths.top < fringe - 1.5 and 3 or 2) end
    if depths.top < fringe + 1 then return step(cap, 1) end
    local edge = math.min(depths.top - 6, depths.side + 1, depths.bottom + 3)
    edge = edge + chance(x // 2, y // 2) * 2
    local shade = cobble(x, y)
    if edge < 7 then return step(rock, shade + 2) end
    if edge < 10 then return step(rock, shade + 1) end
    local pebble = variant > 4 and (x - variant) ^ 2 + (y - 15 + variant) ^ 2 * 2 < variant * 1.6
    if pebble then return step(rock, x + y < 14 and 3 or 2) end
    return shade >= 2 and core or step(rock, 1)
  end
end

---@param ramp string Joint, shade, body and light.
---@param length integer
---@param height integer
local function courses(ramp, length, height)
  return function(x, y)
    local along = (x + y // height * (length // 2 + 3)) % length
    if y % height == height - 1 or along == 0 and y // height % 2 == 0 then return step(ramp, 1) end
    if along == 0 and length < SIZE then return step(ramp, 1) end
    if y % height == 0 then return step(ramp, 4) end
    return step(ramp, chance(x // 3, y) < 0.2 and 2 or 3)
  end
end

local hull, hold = courses("abbB", SIZE, 4), courses("kKaa", SIZE, 8)
local bricks = courses("K123", 8, 4)

---@param depths art.Depths
local function timber(x, y, depths)
  if depths.top < 6 then
    if depths.top // 1 == 2 and x % 8 == 3 then return "b" end
    return step(x == 15 and "tBBBba" or "NnttBa", depths.top // 1 + 1)
  end
  if depths.side < 4 then
    return y % 8 == 3 and depths.side == 2 and "y" or step("ttBa", depths.side + 1)
  end
  return palette.mix(hull(x, y), "a", depths.top == FAR and 0.45 or 0)
end

---Walls seen from above, with a brick face where the floor begins below them.
---@param depths art.Depths
local function masonry(x, y, depths)
  if depths.bottom < 11 then return bricks(x, y) end
  local edge = math.min(depths.top, depths.side, depths.bottom - 11)
  return edge < 4 and step("433k", edge + 1) or "K"
end

---@param dark art.Colour
---@param light art.Colour
local function rough_wall(dark, light)
  return function(x, y) return palette.mix(dark, light, cobble(y, x) / 8) end
end

local function flagstones(x, y, variant)
  if x == 15 or y == 15 then return "e" end
  if variant == 2 and x - 3 == y // 2 + y % 3 // 2 and y > 3 then return "e" end
  local worn = x == 0 or y == 0 or chance(x + variant * 16, y) < 0.04
  return palette.mix("q", worn and "Q" or "1", worn and 0.3 or 0.15 * variant)
end

---@type table<string, art.Terrain>
local TERRAINS = {
  cove = { ground = rocky("abBtn", "egGl", 3), wall = rough_wall("K", "1"), spikes = "34w",
    vines = "gG", rounded = true },
  grotto = { ground = rocky("kvVpP", "uqQx", 2), wall = rough_wall("u", "1"), spikes = "Phw",
    vines = "qx", rounded = true },
  ship = { ground = timber, wall = hold, spikes = "24w", vines = "Bn", rounded = false },
  vault = { ground = masonry, wall = flagstones, spikes = "24w", vines = "gG", rounded = false },
}

---@param terrain art.Terrain
---@param solid integer The neighbours: 1 above, 2 right, 4 below, 8 left.
---@param variant integer
local function block(terrain, solid, variant)
  return Canvas.new(SIZE, SIZE):fill(function(x, y)
    local side = math.min(solid & 8 == 0 and x or FAR, solid & 2 == 0 and 15 - x or FAR)
    local top, bottom = solid & 1 == 0 and y or FAR, solid & 4 == 0 and 15 - y or FAR
    local corner = terrain.rounded and side + math.min(top, bottom - 1) or FAR
    if corner < 2 then return nil end
    if corner == 2 or side == 0 or bottom == 0 then return "k" end
    return terrain.ground(x, y, { top = top, side = side, bottom = bottom }, variant)
  end)
end

---@param terrain art.Terrain
---@param rising boolean
---@param below integer 0 for the slope, 16 for the tile under it.
local function slope(terrain, rising, below)
  return Canvas.new(SIZE, SIZE):fill(function(x, y)
    local top = y + below - (rising and 15 - x or x)
    return top >= 0 and terrain.ground(x, y, { top = top, side = FAR, bottom = FAR }, 0)
  end)
end

local function tile() return Canvas.new(SIZE, SIZE) end

local function ledge()
  return tile():rect(0, 0, SIZE, 6, function(x, y)
    if y == 2 and (x == 2 or x == 12) then return "b" end
    return step(x == 15 and "tbbbak" or "NnttBk", y + 1)
  end)
end

local function ladder()
  local rails = tile():rect(3, 0, 2, SIZE, "B"):rect(11, 0, 2, SIZE, "B")
  for y = 2, 15, 8 do
    rails:rect(2, y, 12, 1, "N"):rect(2, y + 1, 12, 1, "t")
  end
  return rails:outline()
end

---@param ramp string
local function spikes(ramp)
  local row = tile()
  for x = 0.5, 11, 5 do
    row:polygon({ x, 16, x + 2.5, x == 5.5 and 2 or 5, x + 5, 16 }, "w")
  end
  return row:repaint(function(x) return step(ramp, 3 - (x - 1) % 5 * 2 // 3) end):outline()
end

---@param colours string
---@param seed integer
local function vines(colours, seed)
  local strands = tile()
  for x = 2, 14, 4 do
    for y = 0, 4 + chance(x, seed) * 11 // 1 do
      strands:set(x + y // 3 % 2, y, step(colours, 1))
      if y % 3 == 1 then strands:set(x + 1 - y // 3 % 2, y, step(colours, 2)) end
    end
  end
  return strands
end

local function railing()
  return tile():fill(function(x, y)
    if y < 7 then return y > 2 and step("aBbk", y - 2) end
    if x < 3 then return step("Bbk", x + 1) end
    return y % 4 == 3 and "k" or "a"
  end)
end

---@param gun_port boolean
local function strake(gun_port)
  local band = tile():fill(function(_, y) return step("ydmrrrmrrrrmrmda", y + 1) end)
  if not gun_port then return band end
  return band:rect(2, 2, 12, 12, "d"):rect(3, 3, 10, 10, "k"):ball(8, 8.5, 4, 4, "K123")
    :ellipse(8, 8.5, 2, 2, "k")
end

for name, terrain in pairs(TERRAINS) do
  local frames = {}
  for solid = 0, 15 do
    frames[solid + 1] = block(terrain, solid, 0)
  end
  frames[17], frames[18], frames[19] = ledge(), ladder(), spikes(terrain.spikes)
  frames[20], frames[21] = slope(terrain, true, 0), slope(terrain, false, 0)
  frames[22], frames[23] = slope(terrain, true, SIZE), slope(terrain, false, SIZE)
  frames[24] = ladder():stamp(ledge())
  for variant = 1, 8 do
    frames[24 + variant] = block(terrain, 15, variant)
  end
  for part in ("grass flowers starfish mushrooms bones coins rope pebbles"):gmatch("%a+") do
    table.insert(frames, tile():stamp(parts[part], 0, 8))
  end
  for variant = 1, 2 do
    frames[40 + variant] = vines(terrain.vines, variant)
    frames[42 + variant] = tile():fill(function(x, y) return terrain.wall(x, y, variant) end)
  end
  frames[45] = tile():rect(5, 0, 6, SIZE, function(x) return step("kBBbak", x - 4) end)
  frames[46] = tile():fill(function(x, y)
    return x > 3 + pattern.hills(y, SIZE, 3, 1) * 7 and terrain.wall(x, y, 1)
  end)
  frames[47] = frames[46]:scaled(-1, 1)
  frames[48] = railing()
  if name == "ship" then
    frames[49], frames[50] = strake(false), strake(true)
    frames[51] = block(terrain, 15, 0):rect(2, 1, 12, 13, "k"):rect(3, 2, 10, 11, "O")
      :rect(3, 2, 10, 6, "y"):rect(7, 2, 2, 11, "a"):rect(3, 6, 10, 1, "a"):rect(1, 13, 14, 2, "t")
  end
  output.sheet("tiles/" .. name, frames)
end
