local gear = require "lib.gear"
local inventory = require "std.lib.inventory"

---@class Shop: Component
---@field wares string[]
local Shop = component "Shop" {
  doc = "Sells what `stock { speaker, wares }` names. Better gear is put on at once.",
  requires = { "Interface" },
}

---@param event { speaker: string, wares: string[] }
function Shop:on_stock(event)
  self.wares = event.wares
  self.actor:get("Interface"):find("counter").title = event.speaker
  self:refresh()
end

function Shop:refresh()
  local interface, rows = self.actor:get("Interface"), {}
  for index, id in ipairs(self.wares) do
    local item = gear.by_id[id]
    local row, is_sold = gear.row(item), item.slot and inventory.collected(id) > 0
    row.value = is_sold and locale.mark "Sold" or item.price .. " [image=items#coin]"
    row.enabled = not is_sold and item.price <= inventory.collected("gold")
    rows[index] = row
  end
  interface:find("wares").items = rows
  interface:find("purse").text = gear.purse()
end

---@param event { item: Item }
function Shop:on_buy(event)
  local item = gear.by_id[event.item.name]
  inventory.collect("gold", -item.price)
  inventory.collect(item.id, 1)
  if item.slot and gear.is_better(item) then gear.wear(item) end
  self:refresh()
end
