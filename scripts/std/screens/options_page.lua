---@class OptionsPage: Component
local OptionsPage = component "OptionsPage" {
  doc = "Puts the volumes, full screen and, if the game has translations, the language on the "
    .. "page `options`.",
  requires = { "Pages" },
  props = {
    volumes = prop.list {
      element = "Volume",
      key = "bus",
      doc = "The volumes that the player can set.",
      of = {
        bus = prop.string { default = "master", doc = "The bus." },
        text = prop.string { default = "Volume", translated = true, doc = "What its row says." },
      },
    },
  },
}

local STEPS = 10

---@param bus Volume
---@return integer
local function level(bus) return math.floor(audio.volume(bus) * STEPS + 0.5) end

---@return Language[]
---@return integer place That of the one in use.
local function list_languages()
  local languages = locale.list()
  for place, language in ipairs(languages) do
    if language.code == locale.get() then return languages, place end
  end
  return languages, 1
end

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
    text = locale.mark "Full screen",
    value = window.fullscreen() and locale.mark "On" or locale.mark "Off",
    event = "flip_screen",
    adjust = "flip_screen",
  })
  local languages, place = list_languages()
  if #languages < 2 then return end
  table.insert(event.items, {
    name = "language",
    text = tr "Language",
    value = languages[place].name,
    translate = false, -- each language goes by its own name
    event = "adjust_language",
    adjust = "adjust_language",
  })
end

---@param event { step: integer? }
function OptionsPage:on_adjust_language(event)
  local languages, place = list_languages()
  local step = event.step or 1
  -- One key goes through them all, though a language on the way mirrors the page.
  if event.step and self.actor:get("Menu"):view().is_mirrored then step = -step end
  locale.set(languages[(place - 1 + step) % #languages + 1].code)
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
