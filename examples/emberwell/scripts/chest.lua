local gear = require "lib.gear"
local inventory = require "std.lib.inventory"

---@class Chest: Component
local Chest = component "Chest" { doc = "Gives an item, once.", props = { item = "potion" } }

function Chest:on_used()
  local x, y = self.actor:position()
  inventory.collect(self.item, 1)
  world.spawn("Popup", x, y, { Popup = { text = gear.by_id[self.item].text, seconds = 1.5 } })
  self.actor:get("Render").frame = 2
  self.actor:send("deactivate")
end
