---Hands out places that stack from the screen's corners, for one frame of a HUD. A stack that
---reaches the middle of the screen goes on in a new column.
local corners = {}

---@alias Corner "top_left"|"top_right"|"bottom_left"|"bottom_right"

---@class Corners
---@field margin number
---@field gap number
---@field stacks table<Corner, { across: number, down: number, widest: number }>
local Corners = {}
Corners.__index = Corners

local COLUMN_GAP = 6

---@param corner Corner
---@param width number
---@param height number
---@return number left Of a box of that size that nothing else will be given.
---@return number top
function Corners:take(corner, width, height)
  local screen_width, screen_height = window.size()
  local stack = self.stacks[corner] or error(("there is no corner '%s'"):format(corner), 2)
  if stack.down > 0 and self.margin + stack.down + height > screen_height / 2 then
    stack.across = stack.across + stack.widest + COLUMN_GAP * self.gap
    stack.down, stack.widest = 0, 0
  end
  local x, y = self.margin + stack.across, self.margin + stack.down
  stack.down, stack.widest = stack.down + height + self.gap, math.max(stack.widest, width)
  return corner:find("right") and screen_width - x - width or x,
    corner:find("bottom") and screen_height - y - height or y
end

---@param margin number Pixels from the screen's edges.
---@param gap number Pixels between two places.
---@return Corners
function corners.new(margin, gap)
  local stacks = {}
  for _, corner in ipairs { "top_left", "top_right", "bottom_left", "bottom_right" } do
    stacks[corner] = { across = 0, down = 0, widest = 0 }
  end
  return setmetatable({ margin = margin, gap = gap, stacks = stacks }, Corners)
end

return corners
