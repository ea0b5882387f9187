---Moves at an awkward speed, with the camera a fraction of a pixel from it.
---@class Chased: Component
local Chased = component "Chased" { phase = "late" }

function Chased:update()
  local x, y = self.actor:position()
  self.actor:set_position(x + 1.37, y + 0.61)
  camera.set_position(x + 1.37 + 10.4, y + 0.61 - 3)
end
