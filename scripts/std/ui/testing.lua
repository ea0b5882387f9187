---For tests: finds the widgets of open interfaces by name, and works them as a player would.
local navigation = require "std.ui.navigation"
local words = require "std.ui.words"

local testing = {}

---@param name string
---@return Box?
---@return View?
local function box_named(name)
  local actors, interfaces = world.with("Menu"), world.with("Interface")
  table.move(interfaces, 1, #interfaces, #actors + 1, actors)
  for index = #actors, 1, -1 do
    local owner = actors[index]:get("Interface") or actors[index]:get("Menu")
    local view = owner.active and owner:view():arrange() or nil
    for _, box in ipairs(view and view.boxes or {}) do
      if box.widget.name == name then return box, view end
    end
  end
end

---@param name string
---@return Box
---@return View
local function require_box(name)
  local box, view = box_named(name)
  if not (box and view) then error(("no widget named '%s' is on show"):format(name), 3) end
  return box, view
end

---The widget of that name, if it is on show.
---@param name string
---@return Widget?
function testing.find(name)
  local box = box_named(name)
  return box and box.widget
end

---What a Text, a Button or a Panel's title says now, or the text of each of a list's items.
---@param name string
---@return string|string[]|nil
function testing.text(name)
  local box, texts = require_box(name), {}
  if not box.items then return box.text or box.title end
  for index, item in ipairs(box.items) do
    texts[index] = words.of(item, "text") or ""
  end
  return texts
end

---Where a widget is on the screen.
---@param name string
---@return number left
---@return number top
---@return number width
---@return number height
function testing.area(name)
  local box, view = require_box(name)
  local scale = view.scale
  local left = view:reflect(box.x, box.width)
  return left * scale, box.y * scale, box.width * scale, box.height * scale
end

---@param box Box
---@param wanted integer|string
---@return integer
local function index_of(box, wanted)
  for index, item in ipairs(box.items or {}) do
    if index == wanted or item.name == wanted or item.text == wanted then return index end
  end
  error(("'%s' has no item '%s'"):format(box.widget.name, wanted), 3)
end

---Scrolls to a widget, or to one of a list's items, and clicks it. Runs two ticks.
---@param t Test
---@param name string
---@param item? integer|string Its index, name or text.
function testing.click(t, name, item)
  t:step()
  local first, shown = require_box(name)
  navigation.reveal(first)
  local index = item and index_of(first, item)
  if index then first.widget.selected = index end
  if index and shown.owner.select then shown.owner:select(index, 1) end -- a Menu keeps its own
  local box, view = require_box(name)
  local area, scale = index and box.kind.cell_of(box, index) or box, view.scale
  t:mouse(view:reflect(area.x + area.width // 2) * scale, (area.y + area.height // 2) * scale)
  t:key("key:MouseLeft")
end

return testing
