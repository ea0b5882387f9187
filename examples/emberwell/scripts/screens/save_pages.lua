local journey = require "lib.journey"
local ui = require "std.lib.ui"

---@class SavePages: Component
local SavePages = component "SavePages" {
  doc = "Fills the pages `save` and `load` with slots, and starts or continues a game.",
  requires = { "Pages" },
  props = { slots = 3 },
}

---A label keeps the place's name untranslated, so that it shows in any language.
---@param save SaveInfo
---@return Item
local function describe(save)
  local level, place, name = (save.label or ""):match("^(%d+)|(.-)|(.*)$")
  return {
    text = name,
    value = tr("Level {level}", { level = level }),
    detail = tr(place or "") .. os.date("! • %Y-%m-%d %H:%M", save.local_time),
    translate = false,
  }
end

---@param event PageFilling
function SavePages:on_fill_page(event)
  local saves, page = world.saves(), event.page
  if page == "title" and saves[1] then
    table.insert(event.items, { text = "Continue", event = "load_slot", slot = saves[1].slot })
  end
  if page ~= "save" and page ~= "load" then return end
  for slot = 1, self.slots do
    local row = { text = "Empty slot", enabled = page == "save" }
    for _, save in ipairs(saves) do
      if save.slot == tostring(slot) then row = describe(save) end
    end
    row.slot, row.event = slot, page == "save" and "save_slot" or "load_slot"
    table.insert(event.items, row)
  end
end

---The menu closes first, or it would be open again when the save is loaded.
function SavePages:on_save_slot(event)
  self.actor:send("deactivate")
  local label = ("%d|%s|%s"):format(journey.level(), world.data.place, world.data.name)
  world.save(event.item.slot, label)
end

function SavePages:on_new_game() ui.open("NewHero", { opener = self.actor:get("Menu") }) end

function SavePages:on_load_slot(event) world.load(event.item.slot) end
