local inventory = require "std.lib.inventory"

---@class Ammo: Component
local Ammo = component "Ammo" {
  doc = "Stocks `world.data.ammo` for a new game and limits it. A Pickup adds to it, and a Ranged "
    .. "that names a kind uses it up.",
  props = {
    kinds = prop.list { of = "string", default = { "shots" }, doc = "The kinds that it carries." },
    start = prop.integer { default = 10, min = 0, doc = "How much of each in a new game." },
    max = prop.integer { default = 99, min = 0, doc = "The most of each that it can carry." },
    stocks = prop.list {
      element = "Stock",
      doc = "Kinds with an icon or amounts of their own. They need not be in `kinds` too.",
      of = {
        name = prop.string { default = "shots", doc = "The kind." },
        image = prop.image { doc = "Its icon in the Hud." },
        start = prop.integer { default = -1, min = -1, doc = "In place of the Ammo's, unless -1." },
        max = prop.integer { default = -1, min = -1, doc = "In place of the Ammo's, unless -1." },
      },
    },
  },
}

---Every kind that it carries, once and in order.
---@return { name: string, image: string?, start: integer, max: integer }[]
function Ammo:all_stocks()
  local all, places = {}, {}
  local function add(stock)
    places[stock.name] = places[stock.name] or #all + 1
    all[places[stock.name]] = stock
  end

  for _, kind in ipairs(self.kinds) do
    add { name = kind, start = -1, max = -1 }
  end
  for _, stock in ipairs(self.stocks) do
    add(stock)
  end
  return all
end

function Ammo:init()
  for _, stock in ipairs(self:all_stocks()) do
    inventory.stock_ammo(stock.name, stock.start < 0 and self.start or stock.start,
      stock.max < 0 and self.max or stock.max)
  end
end

Ammo.on_changed = Ammo.init

---A save may be from before a mod added its kind.
function Ammo:on_reload()
  for _, stock in ipairs(self:all_stocks()) do
    if world.data.ammo and not world.data.ammo[stock.name] then return self:init() end
  end
end
