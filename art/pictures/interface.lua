-- The logo and the icons of the HUD and menus.
local Canvas = require "art.lib.canvas"
local output = require "art.lib.output"
local paint_logo = require "art.lib.logo"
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

local letters = {}
for index, left in ipairs(PLACES) do
  local strokes = LETTERS[("SALTPAW"):sub(index, index)]
  letters[index] = { strokes = strokes, left = left, top = 8 + (index - 4) ^ 2 * 0.7 // 1 }
end
local logo = paint_logo(Canvas.new(216, 64), letters, 4.2, "YYyyO")
output.image("interface/logo", logo:outline("c"):outline())

local ICONS = {
  heart = parts.heart,
  lost_heart = parts.heart:recoloured("Rrsw", "KK11"),
  coin = Canvas.new(10, 10):ellipse(5, 5, 5, 5, "y"):bevel("dyY"):rect(4, 3, 2, 4, "d"),
  knife = Canvas.new(12, 12):stamp(Canvas.new(16, 16):stamp(parts.knife, 1, 6):turned(-45), -2, -2),
  key = parts.key,
  life = parts.fox,
}
for name, icon in pairs(ICONS) do
  output.image("interface/" .. name, icon:framed())
end
