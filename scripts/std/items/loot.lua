local body = require "std.lib.body"

local OFFSETS = { 0, -8, 8, -16, 16 }

---@class Loot: Component
---@field laid? integer How many of the places in a row are taken.
local Loot = component "Loot" {
  doc = "Drops actors at an event: all of its `items`, and its table of `Drop`s by chance.",
  props = {
    items = prop.list { of = "prototype", doc = "What it always drops." },
    drops = prop.list {
      element = "Drop",
      key = "type",
      doc = "What it may drop.",
      of = {
        type = prop.prototype { doc = "What is dropped. Leave it out for a pick of nothing." },
        count = prop.integer { default = 1, min = 0, max = 1000, doc = "How many." },
        chance = prop.number { default = 1, min = 0, max = 1, doc = "How likely it is." },
        weight = prop.number { default = 1, min = 0, doc = "How often `pick` chooses it." },
      },
    },
    pick = prop.integer {
      default = 0,
      min = 0,
      max = 1000,
      doc = "Draws this many of the drops by weight. At 0 it tries each once.",
    },
    on = prop.string { default = "died", doc = "The event at which it drops them." },
    scatter = prop.number { default = 160, min = 0, doc = "The speed at which they leap out." },
  },
}

---Puts what cannot leap side by side, so that one does not hide the next, but not in a wall.
---@param item ActorId
function Loot:lay_out(item)
  local place = self.laid or 0
  self.laid = (place + 1) % #OFFSETS
  local x, y = item:position()
  local aside = x + OFFSETS[place + 1]
  if not physics.raycast(x, y, aside, y) then item:set_position(aside, y) end
end

---@param prototype string
function Loot:drop(prototype)
  local item = world.spawn(prototype, self.actor:position())
  local own = body.of(item)
  if self.scatter == 0 then return end
  -- A weightless item would drift away for ever.
  if not own or body.floats(own) then return self:lay_out(item) end
  own.vx = (math.random() - 0.5) * self.scatter
  own.vy = -(1 + math.random() * 0.4) * self.scatter
end

---@param drop? Loot.Drop
function Loot:try(drop)
  if not (drop and drop.type) or (drop.chance < 1 and math.random() >= drop.chance) then return end
  for _ = 1, drop.count do
    self:drop(drop.type)
  end
end

---@return Loot.Drop?
function Loot:choose()
  local total = 0
  for _, drop in ipairs(self.drops) do
    total = total + drop.weight
  end
  local roll = math.random() * total
  for _, drop in ipairs(self.drops) do
    roll = roll - drop.weight
    if roll < 0 then return drop end
  end
end

---@param name string
function Loot:on_event(name)
  if name ~= self.on then return end
  self.laid = nil
  for _, prototype in ipairs(self.items) do
    self:drop(prototype)
  end
  for _ = 1, self.pick do
    self:try(self:choose())
  end
  if self.pick > 0 then return end
  for _, drop in ipairs(self.drops) do
    self:try(drop)
  end
end
