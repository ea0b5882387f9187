-- Things that stand behind the action and collide with nothing.
local Canvas = require "art.lib.canvas"
local landmarks = require "art.lib.landmarks"
local output = require "art.lib.output"
local pattern = require "art.lib.pattern"

for name, shape in pairs { palm = { 80, 8 }, small_palm = { 56, -6 } } do
  local frames = {}
  for number, sway in ipairs { 0, 3, 0, -3 } do
    frames[number] = landmarks.palm(shape[1], shape[2], sway)
  end
  output.sheet("scenery/" .. name, frames)
end

output.image("scenery/crystals", landmarks.crystals(32, "uiIJ"))
output.image("scenery/pink_crystals", landmarks.crystals(24, "VpPh"))
output.image("scenery/mast", landmarks.mast(112, 160))

local bush = Canvas.new(40, 18)
for _, clump in ipairs { { 19, 10, 9 }, { 9, 14, 7 }, { 31, 14, 7.5 }, { 20, 18, 7 } } do
  bush:ball(clump[1], clump[2], clump[3] + 1, clump[3], "egGGl")
end
bush:repaint(function(x, y)
  return pattern.chance(x // 2, y) < 0.12 and bush:get(x, y + 3) or nil
end)
output.image("scenery/bush", bush:outline("e"))

local boulder = Canvas.new(32, 18):polygon({ 1, 18, 4, 7, 11, 1, 19, 2, 24, 10, 28, 10, 31, 18 },
  "3")
boulder:bevel("234", 5):line({ 12, 3, 14, 9, 10, 16 }, "2"):line({ 23, 11, 21, 17 }, "1")
output.image("scenery/boulder", boulder:outline("K"))

local wheel = Canvas.new(28, 32):polygon({ 10, 32, 12, 13, 16, 13, 18, 32 }, "b")
wheel:stamp(wheel:blank():ellipse(14, 14, 10, 10, "t"):ellipse(14, 14, 7.5, 7.5, false)
  :bevel("Btn"))
for angle = 0, 315, 45 do
  wheel:line({ 13.5, 13.5, pattern.reach(13.5, 13.5, angle, 12.5) }, "t")
end
output.image("scenery/wheel", wheel:ball(14, 14, 3, 3, "dyY"):outline())

local boat = Canvas.new(64, 64):rect(30, 2, 2, 52, "B")
boat:stamp(boat:blank():polygon({ 33, 5, 48, 20, 58, 44, 33, 44 }, "c"):bevel("ncw", 4))
boat:repaint(function(x, y)
  return x > 32 and y // 8 % 2 == 1 and (boat:get(x + 2, y) and "R" or "r") or nil
end)
boat:stamp(boat:blank():polygon({ 29, 9, 29, 44, 10, 44 }, "c"):bevel("ncw", 3))
boat:stamp(boat:blank():polygon({ 2, 49, 63, 47, 53, 63, 9, 63 }, "B"):repaint(function(_, y)
  return y < 52 and (y < 50 and "I" or "i") or y % 4 == 0 and "b" or nil
end))
output.image("scenery/boat", boat:outline())
