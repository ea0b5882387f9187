local inventory = require "std.lib.inventory"

---@class Score: Component
local Score = component "Score" {
  doc = "Adds to `world.data.score` when its actor dies.",
  props = {
    value = prop.number { default = 100, doc = "The points that it is worth." },
  },
}

function Score:on_died()
  inventory.add_score(self.value)
end
