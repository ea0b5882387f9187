---Text in a framed box, in the colours of the menus.
local panel = {}

local PADDING = 5

---@param text string
---@param x number Its middle. The box is kept on the screen.
---@param bottom number
---@param alpha? number
function panel.draw(text, x, bottom, alpha)
  local style = { align = "center", wrap = 230 }
  local width, height = draw.measure(text, style)
  width, height = width + 2 * PADDING, height + PADDING
  local left = math.floor(math.max(2, math.min(x - width / 2, window.size() - width - 2)))
  local top = math.floor(bottom - height)
  draw.color("#1a1426e8", alpha)
  draw.rect(left, top, width, height)
  draw.color("#c4894f", alpha)
  draw.rect(left, top, width, height, 1)
  draw.color("#ffeed0", alpha)
  draw.text(text, left + width // 2, top + 3, style)
end

return panel
