local journey = require "lib.journey"

---@class Passage: Component
local Passage = component "Passage" {
  doc = "Takes the heroes elsewhere when it is `used`.",
  props = { to = prop.enum { "town", "deeper", "deepest" } },
}

function Passage:on_used()
  self.actor:send("deactivate")
  if self.to == "town" then return journey.go_to_town() end
  journey.go_down_to(world.data.depth + (self.to == "deeper" and 1 or 0))
end
