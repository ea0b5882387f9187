-- The logo, and the frames of panels and buttons.
local Canvas = require "art.lib.canvas"
local output = require "art.lib.output"
local paint_logo = require "art.lib.logo"
local palette = require "art.lib.palette"

-- Each letter is a few brush strokes, 26 tall, and then the room that it takes.
local LETTERS = {
  E = { { { 13, 0, 0, 0, 0, 26, 13, 26 }, { 0, 13, 9, 13 } }, 22 },
  M = { { { 0, 26, 0, 0, 10, 17, 20, 0, 20, 26 } }, 30 },
  B = { { { 0, 12, 0, 0, 9, 0, 13, 4, 13, 8, 8, 12 },
    { 8, 12, 0, 12, 0, 26, 10, 26, 15, 22, 15, 17, 8, 12 } }, 24 },
  R = { { { 0, 26, 0, 0, 9, 0, 14, 4, 14, 10, 9, 14, 0, 14 }, { 7, 14, 15, 26 } }, 23 },
  W = { { { 0, 0, 5, 26, 13, 9, 21, 26, 26, 0 } }, 35 },
  L = { { { 0, 0, 0, 26, 12, 26 } }, 21 },
}

local letters, left = {}, 6
for name in ("EMBERWELL"):gmatch(".") do
  table.insert(letters, { strokes = LETTERS[name][1], left = left, top = 6 })
  left = left + LETTERS[name][2]
end
output.image("interface/logo", paint_logo(Canvas.new(left + 3, 42), letters, 3.2, "YyOR"))

---@param rim string
---@param inside art.Colour
---@return art.Canvas
local function frame(rim, inside)
  local picture = Canvas.new(10, 10):fill(rim):rect(1, 1, 8, 8, inside)
  for corner = 0, 3 do
    picture:set(corner % 2 * 9, corner // 2 * 9, false)
  end
  return picture:framed()
end

local panel = frame("t", "a"):rect(3, 3, 6, 6, palette.fade("k", 0.95))
for corner = 0, 3 do
  panel:rect(1 + corner % 2 * 8, 1 + corner // 2 * 8, 2, 2, "y")
end
output.atlas("interface/frames",
  { panel = panel, button = frame("1", "K"), selected = frame("y", "a") })
