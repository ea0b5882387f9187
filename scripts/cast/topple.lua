---@class Topple: Component
local Topple = component "Topple" {
  doc = "When its actor dies, throws a frame of its picture spinning off the screen.",
  requires = { "Render" },
  props = {
    frame = prop.integer { default = 1, min = 1, doc = "The frame that shows it hurt." },
    body = prop.prototype "Fallen",
  },
}

function Topple:on_died()
  local image, x, y = self.actor:get("Render").image, self.actor:position()
  if not image then return end
  local facing = self.actor:facing()
  world.spawn(self.body, x, y, {
    Position = { facing = facing },
    Mover = { vx = facing * -45 },
    Render = { image = image, frame = self.frame },
  })
end
