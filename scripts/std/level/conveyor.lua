local activation = require "std.lib.activation"
local platform = require "std.lib.platform"

---@class Conveyor: Switchable
local Conveyor = component "Conveyor" {
  doc = "A platform that carries what stands on it sideways.",
  requires = { "Mover" },
  props = {
    speed = prop.number { default = 60, doc = "Its speed to the right; negative is to the left." },
    active = activation.prop "It runs",
  },
}

activation.install(Conveyor)

function Conveyor:post_init()
  platform.fix(self.actor)
  self:refresh()
end

Conveyor.on_destroy = Conveyor.on_deactivate

function Conveyor:refresh()
  self.actor:get("Mover").surface_speed = self.active and self.speed or 0
end
