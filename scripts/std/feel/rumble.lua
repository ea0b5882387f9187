local maths = require "std.lib.maths"
local players = require "std.lib.players"

---@class Rumble: Component
local Rumble = component "Rumble" {
  doc = "Shakes the gamepad at its actor's events: a player's own, or everyone's for other actors.",
  props = {
    on = prop.list { of = "string", default = { "hurt" }, doc = "The events." },
    strength = prop.number { default = 0.6, min = 0, max = 1, doc = "How hard it shakes." },
    seconds = prop.number { default = 0.2, min = 0, max = 60, doc = "How long it shakes." },
  },
}

---@param name string
function Rumble:on_event(name)
  if not maths.contains(self.on, name) then return end
  local player = self.actor:has_tag("player") and players.number(self.actor) or nil
  input.rumble(self.strength, self.seconds, player)
end
