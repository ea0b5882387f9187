-- The crypt's stonework: tiles, furniture and backdrops.
local Canvas = require "art.lib.canvas"
local folder = require "art.mods.crypt.folder"
local output = require "art.lib.output"
local palette = require "art.lib.palette"
local parts = require "art.lib.grids" "crypt"
local pattern = require "art.lib.pattern"

local chance, mix, step = pattern.chance, palette.mix, palette.step

---Dressed stone in staggered rows: 1 in a joint, 2 shaded, 3 plain, 4 lit.
---@param x integer
---@param y integer
---@return integer
local function ashlar(x, y)
  local across, down = (x + y // 8 * 8) % 16, y % 8
  if across == 15 or down == 7 then return 1 end
  if down == 0 or across == 0 then return 4 end
  return (down == 6 or across == 14 or chance(x, y) < 0.07) and 2 or 3
end

---@param neighbours integer As in docs/levels.md.
---@return art.Canvas
local function wall(neighbours)
  local function is_open(side) return neighbours & side == 0 end
  return Canvas.new(16, 16):fill(function(x, y)
    local inset = math.min(is_open(2) and 15 - x or 16, is_open(4) and 15 - y or 16,
      is_open(8) and x or 16)
    if inset == 0 then return "k" end
    if is_open(1) and y < 6 then
      local moss = pattern.hills(x, 16, 3, 8) * 6 - 2
      return y < moss and step("xQqq", y + 1) or step(x == 15 and "32111k" or "43322k", y + 1)
    end
    local shade = mix(step("K112", ashlar(x, y)), "3", 0.12)
    return mix(shade, "k", math.min(0.7, math.min(inset, is_open(1) and y - 4 or 16) // 4 * 0.2))
  end)
end

local tiles = {}
for number = 1, 34 do
  tiles[number] = number <= 16 and wall(number - 1) or Canvas.new(16, 16)
end
tiles[17]:rect(0, 0, 16, 5, function(x, y) return step(x == 15 and "3211k" or "4322k", y + 1) end)
  :rect(5, 5, 6, 2, "1"):rect(7, 7, 2, 1, "1")
tiles[18]:rect(3, 0, 1, 16, "3"):rect(12, 0, 1, 16, "2"):rect(3, 3, 10, 1, "4")
  :rect(3, 11, 10, 1, "4"):outline()
for x = 2, 14, 4 do
  local top = x % 8 == 2 and 3 or 6
  tiles[19]:rect(x, top, 1, 16, "4"):rect(x - 1, top + 2, 3, 2, "3"):set(x, top, "w")
    :set(x - 1, top + 3, "R")
end
tiles[19]:rect(0, 13, 16, 1, "2"):outline()
tiles[24]:stamp(tiles[18]):rect(0, 0, 16, 3, function(_, y) return step("43k", y + 1) end)
for number = 25, 32 do
  tiles[number] = wall(15)
end
local buried = Canvas.new(16, 16):rect(3, 7, 10, 8, "k"):stamp(parts.small_skull, 5, 9)
tiles[32]:stamp(buried:haze("k", 0.62))
-- 33 is a cobweb in a corner, and 34 a chain.
local thread = palette.fade("3", 0.55)
tiles[33]:line({ 0, 0, 11, 11 }, thread):line({ 0, 0, 15, 5 }, thread):line({ 0, 0, 5, 15 }, thread)
for size = 5, 13, 4 do
  tiles[33]:line({ size, 0, size * 0.8, size * 0.3, size * 0.6, size * 0.6, size * 0.3, size * 0.8,
    0, size }, thread)
end
for y = 0, 8, 8 do
  tiles[34]:rect(6, y, 3, 5, "1"):rect(7, y + 1, 1, 3, false):rect(7, y + 4, 1, 5, "2")
end
output.sheet(folder .. "tiles", tiles)

local urn = Canvas.new(16, 18):rect(5, 14, 6, 3, "o"):rect(6, 3, 4, 3, "b")
urn:ball(8, 10, 6, 5.5, "aboOn"):rect(4, 1, 8, 2, "t"):repaint(function(x, y)
  return y == 9 + x % 2 and "x" or nil
end)
output.image(folder .. "urn", urn:outline())

local stone = Canvas.new(18, 22):ellipse(9, 8, 7, 7, "2"):rect(2, 8, 14, 14, "2"):bevel("123", 2)
stone:rect(8, 5, 2, 10, "K"):rect(5, 8, 8, 2, "K"):rect(2, 19, 5, 3, "q"):rect(3, 18, 2, 2, "Q")
output.image(folder .. "headstone", stone:outline():haze("u", 0.25))

local tomb = Canvas.new(48, 22):rect(4, 9, 40, 13, "1"):bevel("K12", 2)
for x = 8, 36, 7 do
  tomb:rect(x, 14, 4, 6, "K"):rect(x + 1, 13, 2, 1, "K")
end
local effigy = tomb:blank():ellipse(10, 4.5, 3.5, 3, "2"):stroke({ 16, 5, 38, 6 }, 3, 1.5, "2")
effigy:rect(38, 2, 2, 5, "2"):rect(20, 1, 2, 2, "2"):bevel("123")
output.image(folder .. "tomb", tomb:stamp(effigy):rect(2, 7, 44, 3, "2"):rect(2, 7, 44, 1, "3")
  :outline():haze("u", 0.2))

---How far inside a pointed arch a pixel is. It is negative outside.
---@param x number From the arch's middle.
---@param y number Down from where its sides begin to curve.
---@param half number Half its width.
---@return number
local function inside_arch(x, y, half)
  return half * 1.6 - math.sqrt((math.abs(x) + half * 0.6) ^ 2 + math.min(y, 0) ^ 2)
end

---@param x integer From the window's middle.
---@param y integer
---@return art.Colour
local function stained_glass(x, y)
  local from_rose = math.sqrt(x * x + (y - 66) ^ 2)
  if from_rose < 9 then return from_rose < 3 and "Y" or from_rose < 7.5 and "P" or "k" end
  if x == 0 or (x + y) % 10 == 0 or (x - y) % 10 == 0 then return "u" end
  return step("UiiIQp", math.floor(chance((x + y) // 10, (y - x) // 10) * 6) + 1)
end

output.image(folder .. "far_wall", Canvas.new(384, 216):fill(function(x, y)
  local across = x % 128 - 64
  local depth = math.min(inside_arch(across, y - 70, 15), 120 - y)
  if depth > 0 then return mix(stained_glass(across, y), "u", 0.42) end
  if depth > -4 then return mix("u", depth > -1.5 and "k" or "2", 0.4) end
  local colour = mix("k", "u", 0.35 + ashlar(x, y) * 0.12)
  local niche = math.min(inside_arch(x % 32 - 15.5, y - 146, 8), 156 - y)
  if niche > 0 then colour = mix("k", "u", 0.15) end
  local in_beam = y > 120 and math.abs(across + (y - 120) * 0.4) < 15 + (y - 120) * 0.12
  local mist = math.max(0, y - 120) / 40 + (in_beam and 1.2 or 0)
  return mix(colour, "Q", math.floor(mist + pattern.dither(x, y)) * 0.07)
end))

output.image(folder .. "arcade", Canvas.new(384, 216):fill(function(x, y)
  local across = x % 96 - 47.5
  local depth = inside_arch(across, y - 84, 41)
  local collar = y >= 84 and y < 90 or y >= 162
  if depth > (collar and 3 or 0) then return nil end
  local shade = ashlar(x, y)
  if y >= 84 then
    shade = (y == 84 or y == 162) and 5 or y == 89 and 1 or 4 - (x + 10) % 96 // 5
  elseif depth > -6 then
    shade = depth < -5 and 1 or 4
  end
  return mix(mix("k", "1", shade * 0.14), "u", 0.25)
end))
