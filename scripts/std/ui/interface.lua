local View = require "std.ui.view"
local campaign = require "std.lib.campaign"
local focus = require "std.lib.focus"
local intents = require "std.ui.intents"
local navigation = require "std.ui.navigation"
local opening = require "std.ui.opening"
local themes = require "std.ui.theme"
local tree = require "std.ui.tree"
local ui = require "std.lib.ui"
local widgets = require "std.ui.widget"

local kinds = {}
for name, kind in pairs(widgets.kinds) do
  kinds[name] = kind.props
end

---@class Interface: Openable
---@field root Widget Holds the outermost widgets.
---@field made table<string, Widget> Those that came from XML.
---@field result? table The event of the choice that closed it.
---@field is_temporary? boolean Its actor is destroyed when it closes.
---@field is_stacked? boolean It sets its own `Render.z`.
---@field pressed_by? integer The player who is working it in this tick.
local Interface = component "Interface" {
  doc = "Shows widgets, which the mouse, keys and pads work alike. It tags its "
    .. "actor `ui`. Sends `ui_opened`, `ui_closed` and `ui_back`; and `ui_moved`, `ui_chosen`, "
    .. "`ui_refused`, `ui_changed` and a widget's own event, each with `name`, `widget`, `player`, "
    .. "and `value` or `index` and `item`.",
  phase = "late",
  props = opening.props {
    widgets = prop.list { kinds = kinds, doc = "Its widgets, such as `<Panel>`." },
    closable = prop.boolean { default = true, doc = "Going back closes it." },
    modal = prop.boolean {
      default = true,
      doc = "It takes its player's keys and pad. If not, only the mouse works it, as for a HUD.",
    },
  },
}

opening.install(Interface)

local LOWEST_Z, Z_STEP = 1, 1 / 64

function Interface:init()
  self.root = widgets.new("Column")
  self.made = tree.build(self.root, self.widgets, {})
end

function Interface:rebuild() self.made = tree.build(self.root, self.widgets, self.made) end

function Interface:on_reload() self:rebuild() end

function Interface:on_changed() self:rebuild() end

---@return View
function Interface:view() return View.new(self, self.root.children) end

---The widget of that name. It is an error if there is none.
---@param name string
---@return Widget
function Interface:find(name)
  return self.root:find(name)
    or error(("%s has no widget named '%s'"):format(self.actor:type(), name), 2)
end

---Gives a control the focus, and scrolls to it.
---@param name string
function Interface:focus(name)
  self.focused = self:find(name)
  local box = self:view():arrange().focused
  if box then navigation.reveal(box) end
end

---Without a `Render` of its own it is drawn over the HUD, and over whatever was open before.
function Interface:stack()
  if self.modal == false or self.actor:has("Render") and not self.is_stacked then return end
  local below = focus.holder()
  local render = below and below.actor:get("Render")
  if not self.is_stacked then self.actor:add("Render") end
  self.is_stacked = true
  self.actor:get("Render").z = math.max(render and render.z + Z_STEP or LOWEST_Z, LOWEST_Z)
end

function Interface:opened()
  self.result = nil
  self:stack()
  for _, box in ipairs(self:view().controls) do
    -- A bound field gets the value on show, also if the player never touches the control.
    local control = box.widget
    if control.bind and box.kind.bound == "value" then control.value = control.value end
  end
  self.actor:send("ui_opened")
end

function Interface:closed()
  self.focused = nil
  self.actor:send("ui_closed", self.result)
  if self.is_temporary then self.actor:destroy() end
end

---Its player's Controller stands still meanwhile.
---@return boolean
function Interface:holds_player() return true end

---@return boolean
function Interface:uses_press()
  local intent = intents.pressed(self, themes.of(self))
  return intent ~= nil and (intent ~= "back" or self.closable)
end

function Interface:read_input()
  local view = self:view()
  local intent, player, control = intents.read(self, view.theme)
  self.pressed_by, view.control = player, control
  navigation.respond(view, intent)
end

---@param name? string|fun(event: table)
---@param event table
function Interface:tell(name, event)
  if type(name) == "function" then return name(event) end
  if name then self.actor:send(name, event) end
end

---@param event table
function Interface:choose(event)
  local widget, item = event.widget or {}, event.item or {}
  self.chosen_at = world.tick()
  self:tell(item.event or widget.event, event)
  if widget.opens then ui.open(widget.opens, { player = self.player, opener = self }) end
  if widget.level then campaign.enter(widget.level) end
  if not (item.closes or widget.closes or widget.level) then return end
  self.result = event
  self:on_deactivate()
end

---@param event table
function Interface:show_keyboard(event)
  local field = event.widget
  local request = { title = field.text or field.placeholder, text = tostring(field.value) }
  request.max_length, request.player, request.opener = field.max_length, self.player, self
  ui.keyboard(request, function(text)
    if not (text and self.actor:alive()) then return end
    field.value, field.after_caret, event.value = text, 0, text
    self:hear("changed", event)
    self:hear("chosen", event)
  end)
end

---@param what Happening
---@param event table
function Interface:hear(what, event)
  event.player = event.player or self.pressed_by or math.max(self.player, 1)
  if what == "keyboard" then return self:show_keyboard(event) end
  self.actor:send("ui_" .. what, event)
  if what == "chosen" then
    self:choose(event)
  elseif what == "changed" and event.widget.kind ~= "TextField" then
    self:tell(event.widget.event, event)
  elseif what == "adjusted" then
    self:tell(event.item.adjust, event)
  elseif what == "back" and self.closable then
    self:on_deactivate()
  end
end

function Interface:draw_ui()
  if opening.shows(self) then self:view():draw() end
end
