local gear = require "lib.gear"
local inventory = require "std.lib.inventory"
local journey = require "lib.journey"
local players = require "std.lib.players"

---@class Bag: Component
local Bag = component "Bag" {
  doc = "Shows a hero, and what there is to drink or to wear.",
  requires = { "Interface" },
}

---@return Item[]
local function owned()
  local rows = {}
  for _, item in ipairs(gear.items) do
    local row = gear.row(item)
    row.count = gear.is_worn(item) and "✓" or inventory.collected(item.id)
    if row.count ~= 0 then table.insert(rows, row) end
  end
  return rows
end

function Bag:refresh()
  local interface = self.actor:get("Interface")
  local hero = players.actor(interface.player)
  if not hero then return end
  local health, level, progress = hero:get("Health"), journey.level()
  interface:find("things").items = owned()
  interface:find("figure").image = hero:get("Render").image
  interface:find("level").values = { level = level }
  interface:find("progress").value = progress
  interface:find("stats").values =
    { hearts = health.current, most = health.max, damage = hero:get("Melee").damage }
  interface:find("purse").text = gear.purse()
  interface:find("slain").text = journey.tally()
end

Bag.on_ui_opened = Bag.refresh

---@param event { item: Item, player: integer }
function Bag:on_use_thing(event)
  local item, hero = gear.by_id[event.item.name], assert(players.actor(event.player))
  if item.slot then gear.wear(item) else gear.drink(hero, item) end
  self:after(0, "refresh") -- once the hero has heard
end
