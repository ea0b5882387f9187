-- The logo and the icons of the HUD and menus.
local Canvas = require "art.lib.canvas"
local output = require "art.lib.output"
local palette = require "art.lib.palette"
local parts = require "art.lib.grids" "props"

-- Each letter is a few brush strokes on a box 20 wide and 30 tall.
local LETTERS = {
  S = { { 18, 4, 13, 0, 6, 0, 1, 4, 1, 10, 6, 14, 14, 16, 19, 20, 19, 26, 14, 30, 6, 30, 1, 26 } },
  A = { { 0, 30, 8, 0, 11, 0, 19, 30 }, { 3, 22, 16, 22 } },
  L = { { 2, 0, 2, 30, 16, 30 } },
  T = { { -4, 0, 18, 0 }, { 7, 0, 7, 30 } },
  P = { { 2, 30, 2, 0, 12, 0, 18, 4, 18, 13, 12, 17, 2, 17 } },
  W = { { -3, 0, 3, 30, 11, 10, 19, 30, 25, 0 } },
}
local PLACES = { 10, 41, 72, 96, 124, 149, 179 }

local word = Canvas.new(216, 64)
for index, left in ipairs(PLACES) do
  local letter, top = word:blank(), 8 + (index - 4) ^ 2 * 0.7 // 1
  for _, brush in ipairs(LETTERS[("SALTPAW"):sub(index, index)]) do
    local points = {}
    for at, value in ipairs(brush) do
      points[at] = value + (at % 2 == 1 and left or top)
    end
    letter:stroke(points, 4.2, 4.2, "y")
  end
  letter:repaint(function(x, y)
    if not letter:get(x, y - 1) then return "w" end
    if not letter:get(x + 1, y + 2) then return "o" end
    return palette.step("YYyyO", (y - top + 4 + (x + y) % 2) // 8 + 1)
  end)
  word:stamp(letter:outline("m"))
end
local logo, side = word:blank(), word:blank():stamp(word):haze("m", 1)
for depth = 1, 4 do
  logo:stamp(side, 0, depth)
end
output.image("interface/logo", logo:stamp(word):outline():outline("c"):outline())

local ICONS = {
  heart = parts.heart,
  lost_heart = parts.heart:recoloured("Rrsw", "KK11"),
  coin = Canvas.new(10, 10):ellipse(5, 5, 5, 5, "y"):bevel("dyY"):rect(4, 3, 2, 4, "d"),
  knife = Canvas.new(12, 12):stamp(Canvas.new(16, 16):stamp(parts.knife, 1, 6):turned(-45), -2, -2),
  key = parts.key,
  life = parts.fox,
}
for name, icon in pairs(ICONS) do
  local framed = Canvas.new(icon.width + 2, icon.height + 2):stamp(icon, 1, 1)
  output.image("interface/" .. name, framed:outline())
end
