local panel = require "lib.panel"

---@class ControlsPage: Component
---@field device "key"|"button"
---@field item { text: string, action: string } The row that is being changed.
local ControlsPage = component "ControlsPage" {
  doc = "The pages that remap the keyboard and the gamepad.",
  requires = { "Pages" },
  props = { patience = prop.number { default = 4, min = 1, doc = "Seconds to wait for a press." } },
}

local ACTIONS = {
  { action = "left", text = "Left" },
  { action = "right", text = "Right" },
  { action = "up", text = "Up" },
  { action = "down", text = "Down" },
  { action = "jump", text = "Jump" },
  { action = "attack", text = "Cutlass" },
  { action = "throw", text = "Throw knife" },
  { action = "pause", text = "Pause" },
  { action = "quick_save", text = "Quick save" },
  { action = "quick_load", text = "Quick load" },
}

---@param title string
---@param device "key"|"button"
function ControlsPage:show(title, device)
  self.device = device
  local items = {}
  for index, row in ipairs(ACTIONS) do
    local labels = {}
    for place, control in ipairs(input.bindings(row.action, device)) do
      labels[place] = input.label(control)
    end
    local value = table.concat(labels, ", ")
    items[index] = { text = row.text, value = value, action = row.action, event = "remap" }
  end
  table.insert(items, { text = "Reset all", event = "reset_controls" })
  self.actor:get("Pages"):fill(title, items)
end

function ControlsPage:on_show_keys() self:show("Keyboard", "key") end

function ControlsPage:on_show_buttons() self:show("Gamepad", "button") end

function ControlsPage:on_reset_controls()
  input.reset()
  self.actor:get("Pages"):refresh()
end

---An action that had the control gives it up, and takes the old one if it would be left with none.
---@param control string
function ControlsPage:bind(control)
  local old = input.bindings(self.item.action, self.device)[1]
  for _, row in ipairs(ACTIONS) do
    local all, kept = input.bindings(row.action), {}
    for _, other in ipairs(all) do
      if other ~= control then table.insert(kept, other) end
    end
    if #kept < #all then
      input.rebind(row.action, kept)
      if old and #input.bindings(row.action, self.device) == 0 then
        input.rebind(row.action, old)
      end
    end
  end
  input.rebind(self.item.action, control)
end

ControlsPage.states = {
  initial = "browsing",
  browsing = {
    on_remap = function(self, event)
      self.item = event.item
      return "listening"
    end,
  },
  listening = {
    -- The menu must not act on the press that is being bound.
    enter = function(self) self.actor:get("Menu"):go("idle") end,
    update = function(self)
      local control = input.control()
      if not control then return end
      local cancels = control == "key:Escape" and self.item.action ~= "pause"
      if control:match("^%a+") == self.device and not cancels then self:bind(control) end
      return "browsing"
    end,
    exit = function(self)
      self.actor:get("Menu"):refresh()
      self.actor:get("Pages"):refresh()
    end,
    after = { "patience", "browsing" },
  },
}

function ControlsPage:draw_ui()
  if self.state ~= "listening" then return end
  local width, height = window.size()
  draw.color("#1a1426b0")
  draw.rect(0, 0, width, height)
  local prompt = ("Press a %s for “%s”,\nor wait to leave it as it is.")
    :format(self.device, self.item.text)
  panel.draw(prompt, height // 2 + 14)
end
