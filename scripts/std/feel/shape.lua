local body = require "std.lib.body"

---@class Shape: Component
local Shape = component "Shape" {
  doc = "Stands in for art: draws a box or ball the size of its actor's body, while the actor "
    .. "has no image. It follows the Render's `visible`, `alpha` and `flash`.",
  props = {
    color = prop.color { doc = "Its colour." },
    round = prop.boolean { default = false, doc = "A ball, not a box." },
    size = prop.number { default = 16, min = 0, doc = "Its width and height, if it has no body." },
  },
}

---@param x number
---@param y number
---@param width number
---@param height number
function Shape:fill(x, y, width, height)
  if self.round then
    draw.circle(x, y, math.max(width, height) / 2)
  else
    draw.rect(x - width / 2, y - height / 2, width, height)
  end
end

function Shape:draw()
  local render = self.actor:get("Render")
  if render and (render.image or not render.visible) then return end
  local x, y = self.actor:position()
  local width, height = body.size(self.actor)
  if width == 0 then width, height = self.size, self.size end
  local left, top, right, bottom = camera.view()
  local size = math.max(width, height)
  if x + size < left or x - size > right or y + size < top or y - size > bottom then return end
  draw.color(self.color, render and render.alpha or 1)
  self:fill(x, y, width, height)
  if render and render.flash > 0 then
    draw.color("#ffffff", render.flash)
    self:fill(x, y, width, height)
  end
end
