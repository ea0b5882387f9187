local View = require "std.ui.view"
local controls = require "std.lib.controls"
local focus = require "std.lib.focus"
local maths = require "std.lib.maths"
local screen = require "std.lib.screen"
local ui = require "std.lib.ui"

---@class ControlsPage: Focusable
---@field item MenuItem The row that is being changed.
---@field player integer Whose controls are on show.
local ControlsPage = component "ControlsPage" {
  doc = "Fills the pages `keys` and `buttons`, which remap every action of the game and its mods.",
  requires = { "Pages" },
  props = {
    actions = prop.list {
      element = "Action",
      doc = "Actions that are not simply listed by their names.",
      of = {
        name = prop.string { doc = "The action." },
        text = prop.string { translated = true, doc = "What players call it." },
        hidden = prop.boolean { default = false, doc = "It cannot be remapped." },
      },
    },
    patience = prop.number { default = 4, min = 1, doc = "Seconds to wait for a press." },
  },
  vars = { player = 1 },
}

local MOST_PLAYERS = 4
local DEVICES = { keys = "key", buttons = "button" }
local PROMPTS = {
  key = locale.mark "Press a key for “{action}”,\nor wait to leave it as it is.",
  button = locale.mark "Press a button for “{action}”,\nor wait to leave it as it is.",
  any = locale.mark "Press a key or a button for “{action}”,\nor wait to leave it as it is.",
}

---@param action string
---@return { text: string?, hidden: boolean? }
function ControlsPage:entry(action)
  for _, entry in ipairs(self.actions) do
    if entry.name == action then return entry end
  end
  return {}
end

---The actions that the player may remap.
---@return string[]
function ControlsPage:listed()
  local listed = {}
  for _, action in ipairs(input.actions()) do
    if not self:entry(action).hidden then table.insert(listed, action) end
  end
  return listed
end

---The row that shows and remaps an action, for any page.
---@param action string
---@param device? "key"|"button" Both, if left out.
---@return MenuItem
function ControlsPage:row(action, device)
  local labels = {}
  for place, control in ipairs(input.bindings(action, device, self.player)) do
    local is_named = not device and control:find("^button:")
    local label = controls.label(control)
    labels[place] = is_named and tr("Pad {button}", { button = label }) or label
  end
  return {
    text = self:entry(action).text or screen.title_of(action),
    value = labels[1] and table.concat(labels, ", ") or "–",
    action = action,
    device = device,
    event = "remap",
  }
end

---Those who are playing, and those who have keys with which they could.
---@return integer[]
local function remappable_players()
  local players = {}
  for player = 1, MOST_PLAYERS do
    local has_controls = maths.contains(input.players(), player)
    for _, action in ipairs(input.actions()) do
      has_controls = has_controls or #input.bindings(action, "key", player) > 0
    end
    if has_controls then table.insert(players, player) end
  end
  return players
end

---@param event { step: integer? }
function ControlsPage:on_change_player(event)
  local players, place = remappable_players(), 1
  for index, player in ipairs(players) do
    if player == self.player then place = index end
  end
  self.player = players[(place - 1 + (event.step or 1)) % #players + 1]
end

---@param event PageFilling
function ControlsPage:on_fill_page(event)
  local device = DEVICES[event.page]
  local players = device and remappable_players() or {}
  if not maths.contains(players, self.player) then self.player = 1 end
  if not device then return end
  if #players > 1 then
    table.insert(event.items, { text = locale.mark "Player", value = tostring(self.player),
      event = "change_player", adjust = "change_player" })
  end
  for _, action in ipairs(self:listed()) do
    table.insert(event.items, self:row(action, device))
  end
  table.insert(event.items, { text = locale.mark "Reset all", event = "reset_controls" })
end

function ControlsPage:on_reset_controls() input.reset() end

---An action that had the control gives it up, and takes the old one if it would be left with none.
---@param control string
function ControlsPage:bind(control)
  local device, player = control:match("^%a+"), self.player
  local old = input.bindings(self.item.action, device, player)[1]
  for _, action in ipairs(self:listed()) do
    local all, kept = input.bindings(action, nil, player), {}
    for _, other in ipairs(all) do
      if other ~= control then table.insert(kept, other) end
    end
    if #kept < #all then
      input.rebind(action, kept, player)
      local has_none = #input.bindings(action, device, player) == 0
      if old and has_none then input.rebind(action, old, player) end
    end
  end
  input.rebind(self.item.action, control, player)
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
    enter = function(self)
      focus.take(self)
      self.actor:get("Menu").covered = true
    end,
    update = function(self)
      local control = focus.has(self) and input.control()
      if not control then return end
      local cancels = control == "key:Escape" and self.item.action ~= "pause"
      local suits = not self.item.device or control:match("^%a+") == self.item.device
      if suits and not cancels then self:bind(control) end
      return "browsing"
    end,
    exit = function(self)
      focus.release(self)
      self.actor:get("Menu").covered = nil
      self.actor:send("refresh_page")
    end,
    after = { "patience", "browsing" },
  },
}

function ControlsPage:draw_ui()
  if self.state ~= "listening" then return end
  local text = ui.Text { text = PROMPTS[self.item.device or "any"], align = "center" }
  text.values = { action = tr(self.item.text) }
  View.new(self.actor:get("Menu"), { ui.Panel { text } }):draw()
end
