local maths = require "std.lib.maths"

---@class ScreenShake: Component
local ScreenShake = component "ScreenShake" {
  doc = "Shakes the picture at its actor's events, if the actor is on the screen or near it.",
  props = {
    on = prop.list { of = "string", default = { "hurt", "exploded" }, doc = "The events." },
    pixels = prop.number { default = 3, min = 0, doc = "How hard it shakes." },
    seconds = prop.number { default = 0.25, min = 0, doc = "How long it shakes." },
  },
}

---@param name string
function ScreenShake:on_event(name)
  if not maths.contains(self.on, name) then return end
  local x, y = self.actor:position()
  local left, top, right, bottom = camera.view()
  local near = math.abs(x - (left + right) / 2) < right - left
    and math.abs(y - (top + bottom) / 2) < bottom - top
  if near then camera.shake(self.pixels, self.seconds) end
end
