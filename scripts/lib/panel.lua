---Framed boxes in the middle of the screen's width, in the colours of the menus.
local panel = {}

local PADDING = 5

---@param width number
---@param height number
---@param bottom number
---@param alpha? number
function panel.frame(width, height, bottom, alpha)
  local left, top = (window.size() - width) // 2, bottom - height
  draw.color("#1a1426e8", alpha)
  draw.rect(left, top, width, height)
  draw.color("#c4894f", alpha)
  draw.rect(left, top, width, height, 1)
end

---@param text string
---@param bottom number
function panel.draw(text, bottom)
  local style = { align = "center", wrap = 340 }
  local width, height = draw.measure(text, style)
  panel.frame(width + 2 * PADDING, height + PADDING, bottom)
  draw.color("#ffeed0")
  draw.text(text, window.size() // 2, bottom - height - 2, style)
end

return panel
