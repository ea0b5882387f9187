---Draws a bar that is partly full.
local maths = require "std.lib.maths"

local meter = {}

---@param x number Its top left corner, border included.
---@param y number
---@param width number
---@param height number
---@param share number From 0 to 1.
---@param color Color
---@param trail? number A larger share, drawn pale behind it.
function meter.draw(x, y, width, height, share, color, trail)
  draw.color("#14101c")
  draw.rect(x, y, width, height)
  x, y, width, height = x + 1, y + 1, width - 2, height - 2
  draw.color("#3a3346")
  draw.rect(x, y, width, height)
  draw.color("#fff4e0")
  draw.rect(x, y, math.ceil(width * maths.clamp(trail or 0, 0, 1)), height)
  local filled = math.ceil(width * maths.clamp(share, 0, 1))
  draw.color(color)
  draw.rect(x, y, filled, height)
  draw.color("#ffffff", 0.3)
  draw.rect(x, y, filled, 1)
end

return meter
