---Centred text in a framed box, in the colours of the menus.
local panel = {}

local PADDING = 5

---@param text string
---@param bottom number
function panel.draw(text, bottom)
  local style = { align = "center", wrap = 340 }
  local width, height = draw.measure(text, style)
  width, height = width + 2 * PADDING, height + PADDING
  local left, top = (window.size() - width) // 2, bottom - height
  draw.color("#1a1426e8")
  draw.rect(left, top, width, height)
  draw.color("#c4894f")
  draw.rect(left, top, width, height, 1)
  draw.color("#ffeed0")
  draw.text(text, left + width // 2, top + 3, style)
end

return panel
