---@class Compass: Component
local Compass = component "Compass" {
  doc = "Points to the actor tagged `goal`, from the edge of the screen, while it is out of sight.",
}

local MARGIN = 24

function Compass:draw_ui()
  local goal = world.first("goal")
  if not goal then return end
  local width, height = window.size()
  local x, y = camera.to_screen(goal:position())
  local dx, dy = x - width / 2, y - height / 2
  local beyond = math.max(math.abs(dx) / (width / 2 - MARGIN), math.abs(dy) / (height / 2 - MARGIN))
  if beyond < 1.2 then return end
  draw.translate(width / 2 + dx / beyond, height / 2 + dy / beyond)
  draw.rotate(math.deg(math.atan(dy, dx)))
  draw.image("effects/arrow", math.sin(world.time() * 6) * 2, 0)
end
