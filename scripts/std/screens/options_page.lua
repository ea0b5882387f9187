---@class OptionsPage: Component
local OptionsPage = component "OptionsPage" {
  doc = "Puts the volumes and full screen on the page `options`.",
  requires = { "Pages" },
  props = {
    volumes = prop.list {
      element = "Volume",
      key = "bus",
      doc = "The volumes that the player can set.",
      of = {
        bus = prop.string { default = "master", doc = "The bus." },
        text = prop.string { default = "Volume", doc = "What its row says." },
      },
    },
  },
}

local STEPS = 10

---@param bus Volume
---@return integer
local function level(bus) return math.floor(audio.volume(bus) * STEPS + 0.5) end

---@param event PageFilling
function OptionsPage:on_fill_page(event)
  if event.page ~= "options" then return end
  for _, volume in ipairs(self.volumes) do
    table.insert(event.items, {
      name = volume.bus,
      text = volume.text,
      value = ("%d%%"):format(level(volume.bus) * 100 // STEPS),
      event = "cycle_volume",
      adjust = "adjust_volume",
    })
  end
  table.insert(event.items, {
    name = "full_screen",
    text = "Full screen",
    value = window.fullscreen() and "On" or "Off",
    event = "flip_screen",
    adjust = "flip_screen",
  })
end

---@param event { item: { name: Volume } }
function OptionsPage:on_cycle_volume(event)
  audio.set_volume(event.item.name, (level(event.item.name) + 1) % (STEPS + 1) / STEPS)
end

---@param event { item: { name: Volume }, step: integer }
function OptionsPage:on_adjust_volume(event)
  audio.set_volume(event.item.name, (level(event.item.name) + event.step) / STEPS)
end

function OptionsPage:on_flip_screen() window.set_fullscreen(not window.fullscreen()) end
