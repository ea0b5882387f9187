local inventory = require "std.lib.inventory"

---@class Ammo: Component
local Ammo = component "Ammo" {
  doc = "Stocks `world.data.ammo` for a new game and limits it. A Pickup adds to it, and a Ranged "
    .. "that names a kind uses it up.",
  props = {
    kinds = prop.list { of = "string", default = { "shots" }, doc = "The kinds that it carries." },
    start = prop.integer { default = 10, min = 0, doc = "How much of each in a new game." },
    max = prop.integer { default = 99, min = 0, doc = "The most of each that it can carry." },
  },
}

function Ammo:init()
  for _, kind in ipairs(self.kinds) do
    inventory.stock_ammo(kind, self.start, self.max)
  end
end

Ammo.on_changed = Ammo.init
