---Makes widgets from the elements of an `<Interface>`, keeping those that are there already.
local widgets = require "std.ui.widget"

local tree = {}

---@class TreeBuilding
---@field old table<string, Widget>
---@field made table<string, Widget> By name or, without one, by place.

---@param parent Widget
---@param widget Widget
---@param before? string
local function insert(parent, widget, before)
  local place = #parent.children + 1
  for index, sibling in ipairs(parent.children) do
    if before and sibling.name == before then place = index end
  end
  table.insert(parent.children, place, widget)
end

---An element with the name of an earlier one, as in a patch, changes that one and adds to it.
---@param building TreeBuilding
---@param element table
---@param parent Widget
---@param parent_key string
local function build(building, element, parent, parent_key)
  local key = element.name or ("%s/%d"):format(parent_key, #parent.children + 1)
  local widget = building.made[key]
  if not widget then
    local old = building.old[key]
    widget = old and old.kind == element.kind and old or widgets.new(element.kind)
    widget.given, widget.children = {}, {}
    building.made[key] = widget
    insert(parent, widget, element.before)
  elseif widget.kind ~= element.kind then
    error(("'%s' is a %s, so it cannot be a %s too"):format(key, widget.kind, element.kind), 0)
  end
  for field, value in pairs(element) do
    if field ~= "children" then widget.given[field] = value end
  end
  for _, child in ipairs(element.children or {}) do
    build(building, child, widget, key)
  end
end

---@param widget Widget
local function restore_added(widget)
  table.move(widget.added, 1, #widget.added, #widget.children + 1, widget.children)
end

---@param root Widget Gets the outermost widgets as its children.
---@param elements table[]
---@param old table<string, Widget> What this returned last time.
---@return table<string, Widget>
function tree.build(root, elements, old)
  local building = { old = old, made = {} }
  root.children = {}
  for _, element in ipairs(elements) do
    build(building, element, root, "")
  end
  restore_added(root)
  for _, widget in pairs(building.made) do
    restore_added(widget)
  end
  return building.made
end

return tree
