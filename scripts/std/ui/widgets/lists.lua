---List and Grid, which show items in rows and scroll by whole rows. A List has one column.
local cells = require "std.ui.widgets.cells"
local fields = require "std.ui.fields"
local maths = require "std.lib.maths"
local paint = require "std.ui.paint"
local words = require "std.ui.words"

local lists = {}

---Only so many items are measured, so that a long list costs no more than a short one.
lists.MOST_MEASURED = 100

local BAR_WIDTH, FEWEST_ROWS = 6, 3

---@class Item
---@field text? string
---@field value? string|number
---@field detail? string
---@field count? integer|string A number, or a mark such as a tick.
---@field image? string
---@field frame? integer
---@field help? string
---@field color? Color
---@field enabled? boolean True unless given.
---@field event? string
---@field adjust? string Sent with `step`, -1 or 1, by left, right and the arrows round the value.
---@field values? table<string, any> Fills each `{name}` in its text.
---@field translate? boolean True unless given.
---@field [string] any

lists.Item = {
  props = {
    name = fields.name,
    before = fields.before,
    visible = fields.visible,
    translate = fields.translate,
    enabled = fields.enabled,
    help = fields.help,
    closes = fields.closes,
    event = prop.string { doc = "Sent when it is chosen, in place of its list's." },
    text = fields.text "What it says.",
    value = fields.text "Shown to the right, in a List.",
    detail = fields.text "A second line, in a List.",
    count = prop.integer { doc = "How many there are." },
    image = prop.image { doc = "Its picture." },
    frame = prop.integer { default = 1, min = 1, doc = "The picture's frame." },
    color = prop.color { doc = "Its colour, if not the theme's." },
  },
}

---A script's items, or else those of the XML. A list of plain texts stands for items with those.
---@param widget Widget
---@return Item[]
function lists.items_of(widget)
  local given, items = widget.items, {}
  if given and type(given[1]) == "table" then return given end
  if given then
    for index, text in ipairs(given) do
      items[index] = type(text) == "table" and text or { text = text }
    end
    return items
  end
  for _, child in ipairs(widget.children) do
    if child.visible then table.insert(items, child) end
  end
  return items
end

---@param box Box
---@param index integer
---@return Area
local function cell_of(box, index)
  local row, column = (index - 1) // box.columns - box.scroll, (index - 1) % box.columns
  local across = box.inner_width + box.gap
  local left, right = column * across // box.columns, (column + 1) * across // box.columns
  local y = box.y + row * box.pitch
  return { x = box.x + left, y = y, width = right - left - box.gap, height = box.pitch - box.gap }
end

---@param box Box
---@param view View
---@return number
local function measure(box, view)
  local widget = box.widget
  box.items, box.columns = lists.items_of(widget), widget.columns or 1
  box.selected = maths.clamp(widget.selected, 1, math.max(#box.items, 1))
  box.all_rows = math.ceil(#box.items / box.columns)
  local measured = table.move(box.items, 1, math.min(#box.items, lists.MOST_MEASURED), 1, {})
  local width, height = box.kind.measure_cell(box, view, measured)
  box.gap = box.kind.gap
  box.pitch = height + box.gap
  local scrolls = widget.rows > 0 and box.all_rows > widget.rows
  local across = box.columns * (width + box.gap) - box.gap + (scrolls and BAR_WIDTH or 0)
  return math.max(across, view:width_of(#box.items == 0 and words.of(widget, "empty") or nil))
end

---@param box Box
---@return number height
---@return number least
local function fit(box)
  local rows = box.widget.rows > 0 and box.widget.rows or math.max(box.all_rows, 1)
  return rows * box.pitch - box.gap, FEWEST_ROWS * box.pitch - box.gap
end

---@param box Box
local function place(box)
  box.shown = math.max((box.height + box.gap) // box.pitch, 1) | 0
  local row = (box.selected - 1) // box.columns
  local scroll = maths.clamp(box.widget.scroll, row + 1 - box.shown, row)
  box.scroll = maths.clamp(scroll, 0, math.max(box.all_rows - box.shown, 0))
  box.inner_width = box.width
  if box.all_rows <= box.shown then return end
  box.inner_width = box.width - BAR_WIDTH
  local height = box.shown * box.pitch - box.gap
  box.bar = { x = box.x + box.inner_width + 2, y = box.y, width = BAR_WIDTH - 2, height = height }
end

---@param box Box
---@return table
local function selection(box) return { index = box.selected, item = box.items[box.selected] } end

---@param box Box
---@param index integer
---@return boolean
local function can_select(box, index)
  local item = box.items[index]
  return item ~= nil and not (box.widget.skips_disabled and item.enabled == false)
end

---Selects the first item that it can, going one way from an index.
---@param box Box
---@param index integer
---@param step integer
---@return boolean found
local function select_from(box, index, step)
  while box.items[index] and not can_select(box, index) do
    index = index + step
  end
  if not box.items[index] then return false end
  box.selected, box.widget.selected = index, index
  place(box)
  box.widget.scroll = box.scroll
  return true
end

---@param box Box
---@param view View
---@param index integer
---@param step integer
---@return boolean moved
local function move_to(box, view, index, step)
  local before = box.selected
  box.widget.scroll = box.scroll
  if not select_from(box, index, step) or box.selected == before then return false end
  view:report("moved", box, selection(box))
  return true
end

---@param box Box
---@param view View
---@param step integer
---@return boolean
local function move_by_row(box, view, step)
  local index = box.selected + step * box.columns
  local has_row_below = (box.selected - 1) // box.columns + 1 < box.all_rows
  return move_to(box, view, has_row_below and math.min(index, #box.items) or index, step)
end

---@param box Box
---@param view View
---@param step integer
local function adjust(box, view, step)
  local event = selection(box)
  event.step = step
  view:report("adjusted", box, event)
end

---@param box Box
---@param view View
---@param intent Intent
---@return boolean?
local function respond(box, view, intent)
  local item, step = box.items[box.selected], (intent == "up" or intent == "left") and -1 or 1
  if intent == "up" or intent == "down" then return move_by_row(box, view, step) end
  if intent == "confirm" then
    view:report(item.enabled == false and "refused" or "chosen", box, selection(box))
    return true
  end
  if intent ~= "left" and intent ~= "right" then return false end
  if item.adjust and item.enabled ~= false then
    adjust(box, view, step)
    return true
  end
  local column = (box.selected - 1) % box.columns + step
  return column >= 0 and column < box.columns and move_to(box, view, box.selected + step, step)
end

---The focus lands at the near edge, in line with where it came from.
---@param box Box
---@param intent Intent
---@param from Area
local function enter(box, intent, from)
  local row, column = (box.selected - 1) // box.columns, intent == "left" and box.columns - 1 or 0
  if intent == "up" or intent == "down" then
    local share = (from.x + from.width / 2 - box.x) / box.inner_width
    row = intent == "up" and box.all_rows - 1 or 0
    column = maths.clamp(math.floor(share * box.columns), 0, box.columns - 1)
  end
  box.widget.scroll = box.scroll
  select_from(box, math.min(row * box.columns + column + 1, #box.items), intent == "up" and -1 or 1)
end

---@param box Box
---@param view View
---@param x number
---@param y number
---@param clicked boolean
local function point(box, view, x, y, clicked)
  local row, column = (y - box.y) // box.pitch, (x - box.x) * box.columns // box.inner_width
  local index = math.floor((row + box.scroll) * box.columns + column + 1)
  if row >= box.shown or column >= box.columns or not can_select(box, index) then return end
  move_to(box, view, index, 1)
  if not clicked then return end
  local step = box.columns == 1 and cells.step_at(box, view, index, cell_of(box, index), x)
  if step then adjust(box, view, step) else respond(box, view, "confirm") end
end

---@param box Box
---@param view View
---@param y number
local function drag(box, view, _, y)
  local first = math.floor((y - box.bar.y) / box.bar.height * box.all_rows - box.shown / 2 + 0.5)
  box.scroll = maths.clamp(first, 0, box.all_rows - box.shown)
  local row = (box.selected - 1) // box.columns
  local rows = maths.clamp(row, box.scroll, box.scroll + box.shown - 1) - row
  move_to(box, view, math.min(box.selected + rows * box.columns, #box.items), rows < 0 and -1 or 1)
end

---@param box Box
---@param view View
local function draw_items(box, view)
  local first = box.scroll * box.columns
  for index = first + 1, first + box.shown * box.columns do
    local is_selected = index == box.selected and #box.items > 0
    box.kind.draw_cell(box, view, box.items[index], cell_of(box, index),
      is_selected and view:is_focused(box))
  end
  if box.bar then
    paint.scroll_bar(view.theme, box.bar, box.scroll / box.all_rows, box.shown / box.all_rows)
  elseif #box.items == 0 then
    draw.color(view.theme.disabled_color)
    paint.line(view, words.of(box.widget, "empty") or "", box, "center")
  end
end

---@param kind table What sets a List and a Grid apart.
---@return WidgetKind
local function list_kind(kind)
  local props = fields.of_control(kind.props)
  props.children = prop.list { default = { "Item" } }
  props.rows = prop.integer { default = 0, min = 0, doc = "How many rows show; all, at 0." }
  props.empty = fields.text "Shown while it has no items."
  props.skips_disabled = fields.flag "The focus passes over disabled items."
  props.closes, props.bind = fields.closes, fields.bind "items"
  kind.state, kind.bound, kind.lists = { items = false, selected = 1, scroll = 0 }, "items", true
  kind.measure, kind.fit, kind.place, kind.draw = measure, fit, place, draw_items
  kind.respond, kind.enter, kind.point, kind.drag = respond, enter, point, drag
  kind.scroll, kind.selection, kind.cell_of = move_by_row, selection, cell_of
  function kind.takes_focus(widget) return #lists.items_of(widget) > 0 end
  return kind
end

lists.List = list_kind {
  props = { align = fields.align },
  gap = 0,
  measure_cell = cells.measure_row,
  draw_cell = cells.draw_row,
}

lists.Grid = list_kind {
  props = {
    columns = prop.integer { default = 4, min = 1, max = 1000, doc = "Cells in a row." },
    cell = fields.size "The least width and height of a cell.",
  },
  gap = 2,
  measure_cell = cells.measure_tile,
  draw_cell = cells.draw_tile,
}

return lists
