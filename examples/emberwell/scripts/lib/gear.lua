---What the heroes own and wear, which they share. The counts are the standard inventory's
---collectables, so a Pickup or a slot of the Hud can name any item.
local inventory = require "std.lib.inventory"

---@class ItemKind
---@field id string
---@field text string
---@field help string
---@field price? integer
---@field heals? integer
---@field slot? string Where it is worn.

local gear = {}

---@type ItemKind[]
gear.items = assets.json("data/items.json")

---@type table<string, ItemKind>
gear.by_id = {}
for _, item in ipairs(gear.items) do
  gear.by_id[item.id] = item
end

---@param item ItemKind
---@return boolean
function gear.is_worn(item) return world.data.worn[item.slot] == item.id end

---@param item ItemKind
---@return boolean
function gear.is_better(item)
  local worn = gear.by_id[world.data.worn[item.slot]]
  return item.price > (worn and worn.price or 0)
end

---@param item ItemKind
function gear.wear(item)
  world.data.worn[item.slot] = item.id
  world.emit("stats_changed")
end

---@param stat "damage"|"hearts"|"light"|"fireballs"
---@return integer sum Over all that is worn.
function gear.bonus(stat)
  local sum = 0
  for _, id in pairs(world.data.worn) do
    sum = sum + (gear.by_id[id][stat] or 0)
  end
  return sum
end

---Does nothing if there is none, or if the hero is unhurt.
---@param hero ActorId
---@param item ItemKind
function gear.drink(hero, item)
  local health = hero:get("Health")
  local is_hurt = health.current < health.max and not health.dead
  if not is_hurt or inventory.collected(item.id) == 0 then return end
  inventory.collect(item.id, -1)
  hero:send("heal", { amount = item.heals })
end

---@param item ItemKind
---@return Item row For a List or a Grid.
function gear.row(item)
  return { name = item.id, text = item.text, help = item.help, image = "items#" .. item.id }
end

---@return string
function gear.purse()
  return locale.plural("{count} gold coin", "{count} gold coins", inventory.collected("gold"))
end

return gear
