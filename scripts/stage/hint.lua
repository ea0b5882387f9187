local panel = require "lib.panel"

---@class Hint: Component
---@field shown? boolean
local Hint = component "Hint" {
  doc = "Shows advice while the player is near.",
  requires = { "Trigger" },
  props = {
    text = prop.string { default = "", translated = true, doc = "`{jump}` is that control." },
  },
}

function Hint:on_enter() self.shown = true end

function Hint:on_exit() self.shown = false end

---@param action string
---@return string
local function control_name(action)
  local control = input.bindings(action, input.device())[1]
  return "[" .. (control and input.label(control) or "?") .. "]"
end

function Hint:draw_ui()
  if not self.shown or world.paused then return end
  local _, height = window.size()
  panel.draw((tr(self.text):gsub("{([%w_]+)}", control_name)), height - 5)
end
