---A widget is what XML or a script says about one part of an interface. What a script or the player
---sets is kept in the widget itself, over what the files give, so both outlast a reload.
local buttons = require "std.ui.widgets.buttons"
local containers = require "std.ui.widgets.containers"
local data = require "std.ui.data"
local displays = require "std.ui.widgets.displays"
local lists = require "std.ui.widgets.lists"
local maths = require "std.lib.maths"
local text_field = require "std.ui.widgets.text_field"

local widgets = {}

---@type table<string, WidgetKind>
widgets.kinds = {
  Panel = containers.Panel,
  Row = containers.Row,
  Column = containers.Column,
  Text = displays.Text,
  Image = displays.Image,
  Bar = displays.Bar,
  Button = buttons.Button,
  Toggle = buttons.Toggle,
  Slider = buttons.Slider,
  Choice = buttons.Choice,
  List = lists.List,
  Grid = lists.Grid,
  Item = lists.Item,
  TextField = text_field,
}

---@class Widget
---@field kind string
---@field given table<string, any> What the files say.
---@field children Widget[]
---@field added Widget[] Those of its children that scripts added.
---@field values? table<string, any> Fills each `{name}` in its text.
---@field draw? fun(x: number, y: number, width: number, height: number) Draws over it.
---@field [string] any
local Widget = {}

local EVERY_STATE = { values = true, draw = true }

---@return WidgetKind
function Widget:behaviour() return widgets.kinds[self.kind] end

---Adds a widget after those that it holds.
---@param child Widget
---@return Widget child
function Widget:add(child)
  if self.kind == "List" or self.kind == "Grid" or not self:behaviour().props.children then
    error(("a %s holds no widgets"):format(self.kind), 2)
  end
  if type(child) ~= "table" or not widgets.kinds[child.kind] then
    error(("a %s holds widgets, such as ui.Text { … }, not a %s"):format(self.kind, type(child)), 2)
  end
  table.insert(self.added, child)
  table.insert(self.children, child)
  return child
end

---Removes the widgets that scripts added.
function Widget:clear()
  for _ = 1, #self.added do
    table.remove(self.children)
  end
  self.added = {}
end

---The widget of that name among those that it holds, at any depth.
---@param name string
---@return Widget?
function Widget:find(name)
  for _, child in ipairs(self.children) do
    local found = child.name == name and child or child:find(name)
    if found then return found end
  end
end

local META = {}

---@param self Widget
---@param key string
---@return any
function META.__index(self, key)
  local kind, value = widgets.kinds[self.kind], nil
  if key == kind.bound and self.bind then value = data.get(self.bind) end
  if value == nil then value = self.given[key] end
  if value == nil and kind.props[key] then value = kind.props[key].default end
  if value == nil and kind.state then value = kind.state[key] end
  if value == nil and key == "value" and kind.first_value then value = kind.first_value(self) end
  if value == nil then return Widget[key] end
  return value
end

---Said at once, since a wrong value would otherwise fail far away, as it is laid out.
---@param declared table
---@param value any
---@return string? wanted What the value should be, if it is not.
local function unmet_demand(declared, value)
  if declared.choices and not maths.contains(declared.choices, value) then
    return "one of " .. table.concat(declared.choices, ", ")
  end
  if not (declared.min or type(declared.default) == "number") then return end
  if type(value) ~= "number" then return "a number" end
  if value < (declared.min or value) then return "at least " .. declared.min end
  if value > (declared.max or value) then return "at most " .. declared.max end
end

---@param self Widget
---@param key string
---@param value any
---@return string? fault
local function set(self, key, value)
  local kind = widgets.kinds[self.kind]
  if not (kind.props[key] or EVERY_STATE[key] or kind.state and kind.state[key] ~= nil) then
    return ("%s has no field '%s'"):format(self.kind, key)
  end
  local wanted = value ~= nil and kind.props[key] and unmet_demand(kind.props[key], value)
  if wanted then return ("%s.%s must be %s, not '%s'"):format(self.kind, key, wanted, value) end
  if key == kind.bound and self.bind then
    data.set(self.bind, value)
  else
    rawset(self, key, value)
  end
end

---@param self Widget
---@param key string
---@param value any
function META.__newindex(self, key, value)
  local fault = set(self, key, value)
  if fault then error(fault, 2) end
end

---@param kind string
---@param fields? table Its fields and then, as a list, its children.
---@return Widget
function widgets.new(kind, fields)
  local self = setmetatable({ kind = kind, given = {}, children = {}, added = {} }, META)
  for key, value in pairs(fields or {}) do
    local fault = type(key) == "string" and set(self, key, value)
    if fault then error(fault, 2) end
  end
  for _, child in ipairs(fields or {}) do
    self:add(child)
  end
  return self
end

return widgets
