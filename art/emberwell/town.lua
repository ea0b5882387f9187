-- The ground, the trees and the buildings of the town.
local Canvas = require "art.lib.canvas"
local output = require "art.lib.output"
local palette = require "art.lib.palette"
local pattern = require "art.lib.pattern"
local shared = require "art.emberwell.shared"

local chance, mix = pattern.chance, palette.mix
local GRASS = mix("G", "g", 0.45)

local grass = Canvas.new(128, 128, true):fill(GRASS)
for tuft = 1, 130 do
  local x, y = chance(tuft, 1) * 128, chance(tuft, 2) * 124 + 2
  local colour = tuft % 3 == 0 and "G" or mix("G", "g", 0.8)
  grass:line({ x - 1, y - 1, x, y + 1, x + 2, y - 1 }, colour)
  if tuft % 13 == 0 then
    local petals = tuft % 2 == 0 and "c" or "h"
    grass:ellipse(x // 1 + 0.5, y // 1 - 1.5, 1.4, 1.4, petals):set(x, y - 2, "y")
  end
end
output.image("town/grass", grass)

---How far a pixel is from the ragged, rounded edge of a patch of tiles.
---@param open table<string, boolean>
---@param x integer
---@param y integer
---@return number
local function inset(open, x, y)
  local across = math.max(open.left and 6 - x or 0, open.right and x - 9 or 0, 0)
  local down = math.max(open.top and 6 - y or 0, open.bottom and y - 9 or 0, 0)
  return 6 - math.sqrt(across ^ 2 + down ^ 2) - chance(x // 2, y // 2) * 1.2
end

local cobbles = shared.bricks("2334", 8, 4)
output.sheet("town/path", shared.joining_tiles(function(tile, open)
  tile:fill(function(x, y)
    local depth = inset(open, x, y)
    if depth < 0 then return nil end
    return depth < 1.5 and mix("B", GRASS, 0.4) or mix(cobbles(x, y), "t", 0.55)
  end)
end))

output.sheet("town/pond", shared.joining_tiles(function(tile, open)
  tile:fill(function(x, y)
    local depth = inset(open, x, y)
    if depth < 0 then return nil end
    if depth < 2.5 then return depth < 1.2 and "b" or open.top and y < 6 and "U" or "I" end
    return y % 8 == 3 and (x + y) % 16 < 4 and "I" or "i"
  end)
end))

---@param ramp string
---@return art.Canvas
local function tree(ramp)
  local picture = Canvas.new(40, 48)
  picture:polygon({ 17, 26, 23, 26, 23, 41, 26, 45, 14, 45, 17, 41 }, "b"):bevel("abB", 3)
  for _, bough in ipairs { { 20, 28 }, { 10, 24 }, { 30, 24 }, { 12, 15 }, { 28, 15 }, { 20, 10 },
    { 20, 20 } } do
    picture:ball(bough[1], bough[2], 8.5, 8, ramp)
  end
  local smooth = picture:blank():stamp(picture)
  picture:repaint(function(x, y)
    local leaf = (x + y // 3 * 2) % 4 // 2
    return y < 34 and smooth:get(x, y + leaf) or nil
  end)
  return shared.grounded(picture, 14)
end

---@param roof string Its ramp.
---@param sign? art.Canvas Hangs over the door.
---@return art.Canvas
local function house(roof, sign)
  local picture = Canvas.new(80, 76):rect(6, 40, 68, 33, "N"):rect(6, 42, 68, 4, "t")
  picture:rect(6, 65, 68, 8, shared.bricks("1233", 8, 4)):rect(6, 63, 68, 2, "b")
  for _, post in ipairs { 6, 28, 50, 72 } do
    picture:rect(post, 42, 2, 22, "b")
  end
  for _, left in ipairs { 12, 56 } do
    picture:rect(left, 48, 12, 12, "a"):rect(left + 1, 49, 10, 10, "y")
    picture:rect(left + 1, 49, 10, 4, "Y")
    picture:rect(left + 5, 49, 2, 10, "b"):rect(left, 53, 12, 1, "b"):rect(left - 1, 60, 14, 2, "B")
  end
  picture:rect(33, 54, 14, 19, "a"):ellipse(40, 55, 7, 5, "a"):ellipse(40, 56, 6, 5, "B")
  picture:rect(34, 56, 12, 17, function(x) return x % 4 == 1 and "b" or "B" end)
  picture:rect(43, 63, 2, 2, "y")
  local tiles = picture:blank():polygon({ 9, 9, 71, 9, 79, 42, 1, 42 }, shared.bricks(roof, 8, 5))
  tiles:rect(8, 8, 64, 2, palette.step(roof, 4)):rect(1, 41, 78, 2, palette.step(roof, 1))
  local chimney = Canvas.new(8, 16):fill(shared.bricks("1234", 4, 3)):rect(0, 0, 8, 2, "4")
  tiles:stamp(chimney:framed(), 55, 0)
  if sign then
    local board = Canvas.new(16, 16):fill("B"):rect(1, 1, 14, 14, "a"):stamp(sign, 2, 2)
    tiles:stamp(board:framed(), 31, 29)
  end
  return picture:stamp(tiles):outline()
end

---@return art.Canvas
local function well()
  local picture, stones = Canvas.new(40, 46), shared.bricks("1223", 6, 4)
  picture:ellipse(20, 37, 15, 7, stones):rect(5, 30, 30, 7, stones)
  picture:ellipse(20, 29, 15, 7, "4"):ellipse(20, 29.5, 12, 5, "1"):ellipse(20, 31, 11, 3.6, "k")
  picture:rect(6, 10, 3, 20, "B"):rect(31, 10, 3, 20, "B"):rect(9, 16, 22, 2, "b")
  picture:rect(17, 15, 6, 4, "n"):rect(19, 19, 1, 13, "n")
  picture:polygon({ 7, 2, 33, 2, 39, 13, 1, 13 }, shared.bricks("mrRs", 6, 4))
  return shared.grounded(picture, 19)
end

---@return art.Canvas
local function beacon()
  local picture = Canvas.new(32, 34):rect(3, 25, 26, 6, shared.bricks("1234", 8, 3))
  picture:rect(11, 12, 10, 14, shared.bricks("1234", 5, 4))
  picture:stamp(picture:blank():ball(16, 7, 11, 7, "bdyY"):rect(0, 0, 32, 5, false))
  return shared.grounded(picture:ellipse(16, 5, 11, 3.5, "y"):ellipse(16, 5, 9, 2.4, "a"), 16)
end

---@return art.Canvas
local function lamp()
  local picture = Canvas.new(12, 32):rect(5, 10, 2, 19, "1"):rect(4, 27, 4, 3, "2")
  picture:polygon({ 6, 0, 11, 4, 1, 4 }, "2"):rect(3, 4, 6, 6, "y"):rect(4, 5, 4, 4, "w")
  return shared.grounded(picture:rect(3, 10, 6, 1, "2"), 5)
end

---@return art.Canvas
local function barrel()
  local picture = Canvas.new(14, 18):rect(2, 4, 10, 10, "B"):ellipse(7, 13, 5, 3, "B")
  picture:bevel("bBt", 3)
  picture:rect(2, 7, 10, 1, "2"):rect(2, 12, 10, 1, "2"):ellipse(7, 4, 5, 2.6, "t")
  return shared.grounded(picture:ellipse(7, 4, 3.6, 1.6, "b"), 7)
end

local bush = Canvas.new(20, 16):ball(6, 9, 5, 4.5, "egGl"):ball(14, 9, 5, 4.5, "egGl")
bush:ball(10, 7, 6, 5.5, "egGl"):set(7, 6, "R"):set(12, 8, "R"):set(15, 7, "R"):set(5, 10, "R")

local things = shared.grids "things"
output.atlas("town/scenery", {
  oak = tree "egGl",
  maple = tree "moOy",
  home = house "abBt",
  forge = house("uUiI", things.sword),
  apothecary = house("vVpP", things.potion),
  well = well(),
  beacon = beacon(),
  lamp = lamp(),
  barrel = barrel(),
  bush = shared.grounded(bush, 9),
})

local sky = Canvas.new(384, 96):fill(function(x, y)
  if chance(x, y) < 0.004 - y / 20000 then return chance(y, x) < 0.3 and "w" or "2" end
  return palette.step("kuvVp", math.floor(y / 22 + pattern.dither(x, y)) + 1)
end)
sky:ball(346, 22, 9, 9, "34cw"):rect(342, 19, 2, 2, "4"):rect(348, 24, 3, 2, "3")
sky:fill(function(x, y) return y > 84 - pattern.hills(x, 384, 7, 3) * 24 and "K" or nil end)
output.image("town/sky", sky)
