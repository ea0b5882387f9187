local panel = require "lib.panel"

---@class ModsPage: Component
local ModsPage = component "ModsPage" {
  doc = "The page that turns mods on and off.",
  requires = { "Pages" },
}

---@param mod ModInfo
---@return string
local function status(mod)
  if mod.problem then return "Broken" end
  if mod.forced then return "Always on" end
  return mod.enabled and "On" or "Off"
end

function ModsPage:on_show_mods()
  local items = {}
  for index, mod in ipairs(mods.list()) do
    items[index] = { text = mod.title, value = status(mod), mod = mod, event = "flip_mod" }
  end
  items[1] = items[1] or { text = "The mods folder is empty", enabled = false }
  self.actor:get("Pages"):fill("Mods", items)
end

---@param event { item: { mod: ModInfo? } }
function ModsPage:on_flip_mod(event)
  local mod = event.item.mod
  if not mod or mod.forced then return end
  mods.set_enabled(mod.id, not mod.enabled)
  self:after(0, "refresh") -- the choice takes effect between ticks
end

ModsPage.on_menu_adjusted = ModsPage.on_flip_mod

function ModsPage:refresh() self.actor:get("Pages"):refresh() end

---Describes the selected mod.
function ModsPage:draw_ui()
  local menu = self.actor:get("Menu")
  local item = menu.active and menu:list()[menu.selected] --[[@as { mod: ModInfo? }]]
  local mod = item and item.mod
  if not mod then return end
  local _, height = window.size()
  panel.draw(mod.problem or mod.description or ("Version " .. mod.version), height - 5)
end
