---@class OptionsPage: Component
local OptionsPage = component "OptionsPage" {
  doc = "The page for volume and full screen.",
  requires = { "Pages" },
}

local STEPS = 10

---@param volume Volume
---@return integer
local function level(volume) return math.floor(audio.volume(volume) * STEPS + 0.5) end

---@param text string
---@param volume Volume
---@return table
local function slider(text, volume)
  local value = ("◀ %d%% ▶"):format(level(volume) * 100 // STEPS)
  return { text = text, value = value, volume = volume, event = "cycle_volume" }
end

function OptionsPage:on_show_options()
  self.actor:get("Pages"):fill("Options", {
    slider("Music", "music"),
    slider("Sound", "sound"),
    { text = "Full screen", value = window.fullscreen() and "On" or "Off", event = "flip_screen" },
    { text = "Keyboard", page = "show_keys" },
    { text = "Gamepad", page = "show_buttons" },
  })
end

---@param event { item: { volume: Volume } }
function OptionsPage:on_cycle_volume(event)
  audio.set_volume(event.item.volume, (level(event.item.volume) + 1) % (STEPS + 1) / STEPS)
  self:on_show_options()
end

function OptionsPage:on_flip_screen()
  window.set_fullscreen(not window.fullscreen())
  self:on_show_options()
end

---@param event { item: { volume: Volume?, event: string? }, step: integer }
function OptionsPage:on_menu_adjusted(event)
  local volume = event.item.volume
  if event.item.event == "flip_screen" then return self:on_flip_screen() end
  if not volume then return end
  audio.set_volume(volume, (level(volume) + event.step) / STEPS)
  self:on_show_options()
end
