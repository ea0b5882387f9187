-- The floors, walls and furniture of the dungeon.
local Canvas = require "art.lib.canvas"
local output = require "art.lib.output"
local palette = require "art.lib.palette"
local pattern = require "art.lib.pattern"
local shared = require "art.emberwell.shared"

local chance, mix = pattern.chance, palette.mix

local STONES = { cellars = "abBt", crypt = "K123", halls = "vVpP" }

---Flagstones, each a little different, and some of them cracked.
---@param ramp string
---@return art.Canvas
local function floor(ramp)
  local stone, picture = mix(palette.step(ramp, 3), "2", 0.75), Canvas.new(128, 128, true)
  picture:fill(mix(stone, "k", 0.42))
  for row = 0, 7 do
    for column = 0, 7 do
      local left, top = column * 16 + row % 2 * 8, row * 16
      local shade = mix(stone, "k", 0.1 + chance(column, row) * 0.16)
      picture:rect(left, top, 15, 15, shade):rect(left + 1, top, 13, 1, mix(shade, "w", 0.08))
      local x, crack = left + 3 + chance(row, column) * 8, mix(shade, "k", 0.25)
      picture:rect(x, top + 4 + (row + column * 3) % 8, 2, 1, crack)
      if chance(column, row + 9) < 0.16 then
        picture:line({ x, top, x + 2, top + 4, x - 1, top + 7, x + 1, top + 10 }, crack)
      end
    end
  end
  return picture
end

---A wall shows its face where there is floor below it, and elsewhere its top.
---@param ramp string
---@return art.Canvas[]
local function walls(ramp)
  local rim, edge = palette.step(ramp, 3), palette.step(ramp, 1)
  return shared.joining_tiles(function(tile, open)
    tile:fill("k")
    if open.top then tile:rect(0, 0, 16, 4, edge):rect(0, 1, 16, 2, rim) end
    if open.left then tile:rect(0, 0, 4, 16, edge):rect(1, 0, 2, 16, rim) end
    if open.right then tile:rect(12, 0, 4, 16, edge):rect(13, 0, 2, 16, rim) end
    if open.bottom then
      tile:fill(shared.bricks(ramp, 8, 4)):rect(0, 0, 16, 3, palette.step(ramp, 4))
      tile:rect(0, 3, 16, 1, edge)
    end
  end)
end

for name, ramp in pairs(STONES) do
  output.image(("depths/%s_floor"):format(name), floor(ramp))
  output.sheet(("depths/%s_walls"):format(name), walls(ramp))
end

local moss, rubble = Canvas.new(16, 16), Canvas.new(16, 16)
moss:ellipse(8, 8, 8, 6, function(x, y) return chance(x, y) < 0.5 and palette.fade("g", 0.7) end)
rubble:ball(5, 9, 3, 2.4, "K123"):ball(11, 6, 2, 1.6, "K123"):ball(11, 12, 1.6, 1.4, "K123")
output.sheet("depths/litter", {
  Canvas.new(16, 16):rect(0, 0, 16, 5, palette.fade("k", 0.35)), -- the shadow under a wall
  Canvas.new(16, 16):stamp(shared.grids("things").bones, 2, 4):haze("1", 0.55),
  moss,
  rubble,
})

local stairs = Canvas.new(26, 26):fill(shared.bricks("1334", 6, 4)):rect(3, 3, 20, 23, "k")
for step = 0, 4 do
  stairs:rect(4 + step, 22 - step * 4, 18 - step * 2, 3, mix("j", "k", 0.15 + step * 0.18))
end

local rope = Canvas.new(14, 44)
rope:rect(6, 0, 2, 38, function(x, y) return (x + y) % 3 == 0 and "B" or "n" end)
rope:ellipse(7, 39, 5, 3, "t"):ellipse(7, 38.5, 3, 1.4, "b")

output.atlas("depths/ways", { stairs = stairs:framed(), rope = shared.grounded(rope, 7) })

output.animation("depths/brazier", 16, 28, 6, function(frame, _, phase)
  local stand = frame:blank():line({ 4, 25, 7, 19 }, "2"):line({ 11, 25, 8, 19 }, "2")
  stand:ball(8, 16, 6, 5, "1234"):rect(0, 0, 16, 15, false)
  frame:stamp(shared.flame(phase), 1, 0):stamp(shared.grounded(stand, 6))
end)

local carpet = Canvas.new(48, 224):fill("m"):rect(2, 0, 44, 224, "d"):rect(3, 0, 42, 224, "m")
for y = 16, 208, 24 do
  carpet:line({ 24, y - 8, 32, y, 24, y + 8, 16, y, 24, y - 8 }, "r"):rect(23, y - 1, 3, 3, "d")
end
output.image("depths/carpet", carpet:rect(0, 221, 48, 3, function(x) return x % 2 == 0 and "d" end))

local throne = Canvas.new(40, 52)
throne:polygon({ 7, 44, 6, 8, 13, 14, 20, 1, 27, 14, 34, 8, 33, 44 }, "2"):bevel("123", 2)
throne:ellipse(20, 22, 8, 7, "m"):rect(12, 22, 16, 14, "m"):rect(11, 35, 18, 6, "r")
throne:ball(7, 36, 4, 8, "1234"):ball(33, 36, 4, 8, "1234"):ball(20, 11, 2, 2.5, "qQxw")
throne:rect(3, 43, 34, 6, shared.bricks("1223", 8, 3))
output.image("depths/throne", shared.grounded(throne, 20))
