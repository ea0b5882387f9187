---Panel, Column and Row: the widgets that share their room out among others.
local fields = require "std.ui.fields"
local maths = require "std.lib.maths"
local paint = require "std.ui.paint"
local words = require "std.ui.words"

local BAR_WIDTH = 6

---@param props table<string, any>
---@return table<string, any>
local function container_props(props)
  props.children = prop.list {
    default = { "Panel", "Row", "Column", "Text", "Image", "Bar", "Button", "Toggle", "Slider",
      "Choice", "List", "Grid", "TextField" },
  }
  props.gap = prop.integer { min = 0, doc = "Pixels between its children, if not the theme's." }
  props.align = fields.align
  return fields.of_widget(props)
end

---@param box Box
---@param view View
---@return number
local function gap_of(box, view) return box.widget.gap or view.theme.gap end

---@param box Box
---@param view View
---@param field string
---@return number
local function sum_with_gaps(box, view, field)
  local sum = gap_of(box, view) * math.max(#box.children - 1, 0)
  for _, child in ipairs(box.children) do
    sum = sum + child[field]
  end
  return sum
end

---@param box Box
---@param field string
---@return number
local function largest(box, field)
  local most = 0
  for _, child in ipairs(box.children) do
    most = math.max(most, child[field])
  end
  return most
end

---Adds an amount to some sizes in whole pixels, each in proportion to its weight.
---@param sizes number[]
---@param weights number[]
---@param amount number
---@return number left_over All of it, if nothing has any weight.
local function share_out(sizes, weights, amount)
  local total = 0
  for _, weight in ipairs(weights) do
    total = total + weight
  end
  for index, weight in ipairs(weights) do
    local part = weight > 0 and amount * weight // total or 0
    sizes[index], amount, total = sizes[index] + part, amount - part, total - weight
  end
  return amount
end

---@param box Box
---@param spare number
---@return number
local function indent(box, spare)
  local align = box.widget.align
  return align == "center" and spare // 2 or align == "right" and spare or 0
end

---@type WidgetKind
local Column = {
  props = container_props {},
  state = { scroll = 0 },
  measure = function(box)
    box.padding, box.heading = 0, 0
    return largest(box, "natural")
  end,
}

function Column.fit(box, view)
  for _, child in ipairs(box.children) do
    view:fit(child, view:width_within(child, box.width - 2 * box.padding, true))
  end
  local around = 2 * box.padding + box.heading
  return around + sum_with_gaps(box, view, "height"), around + sum_with_gaps(box, view, "least")
end

---Children grow into room that is to spare, and lists give up rows before the whole must scroll.
---@param box Box
---@param spare number
---@return number[] heights
---@return number overflow
local function share_height(box, spare)
  local heights, weights, slack = {}, {}, 0
  for index, child in ipairs(box.children) do
    heights[index], slack = child.height, slack + child.height - child.least
    weights[index] = spare < 0 and child.height - child.least or child.widget.grow and 1 or 0
  end
  share_out(heights, weights, math.max(spare, -slack))
  return heights, math.max(-spare - slack, 0)
end

function Column.place(box, view)
  local x, top = box.x + box.padding, box.y + box.padding + box.heading
  local width, room = box.width - 2 * box.padding, box.height - 2 * box.padding - box.heading
  local heights, overflow = share_height(box, room - sum_with_gaps(box, view, "height"))
  box.overflow, box.scroll = overflow, maths.clamp(box.widget.scroll, 0, overflow)
  if overflow > 0 then
    box.window = { x = x, y = top, width = width, height = math.max(room, 1) }
    box.bar = { x = box.x + box.width - BAR_WIDTH - 1, y = top, width = BAR_WIDTH, height = room }
  end
  local y = top - box.scroll
  for index, child in ipairs(box.children) do
    if box.bar and x + child.width > box.bar.x + 2 then view:fit(child, box.bar.x - x) end
    view:place(child, x + indent(box, width - child.width), y, heights[index])
    y = y + heights[index] + gap_of(box, view)
  end
end

function Column.scroll(box, view, step)
  local scroll = maths.clamp(box.scroll + step * view.row, 0, box.overflow)
  box.widget.scroll = scroll
  return scroll ~= box.scroll
end

function Column.drag(box, _, _, y)
  local whole = box.window.height + box.overflow
  local scroll = (y - box.bar.y) / box.bar.height * whole - box.window.height / 2
  box.widget.scroll = maths.clamp(math.floor(scroll), 0, box.overflow)
end

function Column.draw(box, view)
  if not box.bar then return end
  local whole = box.window.height + box.overflow
  paint.scroll_bar(view.theme, box.bar, box.scroll / whole, box.window.height / whole)
end

---@type WidgetKind
local Panel = {
  props = container_props {
    title = fields.text "A heading.",
    padding = prop.integer { min = 0, doc = "Pixels inside its edges, if not the theme's." },
  },
  state = Column.state,
  fit = Column.fit,
  place = Column.place,
  scroll = Column.scroll,
  drag = Column.drag,
  measure = function(box, view)
    box.title = words.of(box.widget, "title")
    box.padding = box.widget.padding or view.theme.padding
    box.heading = box.title and view.row + 4 or 0
    return math.max(largest(box, "natural"), view:width_of(box.title)) + 2 * box.padding
  end,
}

function Panel.draw(box, view)
  paint.panel(view.theme, box)
  Column.draw(box, view)
  if not box.title then return end
  local x, y, width = box.x + box.padding, box.y + box.padding, box.width - 2 * box.padding
  draw.color(view.theme.title_color)
  paint.line(view, box.title, { x = x, y = y - 2, width = width, height = view.row }, "center")
  draw.color(view.theme.border_color, 0.5)
  draw.rect(x, y + view.row - 1, width, 1)
end

---@type WidgetKind
local Row = {
  props = container_props {},
  measure = function(box, view) return sum_with_gaps(box, view, "natural") end,
}

---Those that grow take what is to spare, and are the first to give way, down to a fair share.
---@param box Box
---@param room number
---@param view View
---@return number[] widths
---@return number spare
local function share_width(box, room, view)
  local widths, growers, slack, all_slack, spare = {}, {}, {}, 0, room
  for index, child in ipairs(box.children) do
    widths[index] = view:width_within(child, room)
    growers[index] = child.widget.grow and 1 or 0
    slack[index] = growers[index] * math.max(widths[index] - room // (#box.children + 1), 0)
    all_slack, spare = all_slack + slack[index], spare - widths[index]
  end
  if spare >= 0 then return widths, share_out(widths, growers, spare) end
  share_out(widths, slack, math.max(spare, -all_slack))
  share_out(widths, { table.unpack(widths) }, math.min(spare + all_slack, 0))
  return widths, 0
end

function Row.fit(box, view)
  local room = math.max(box.width - gap_of(box, view) * (#box.children - 1), 0)
  local widths, spare = share_width(box, room, view)
  for index, child in ipairs(box.children) do
    view:fit(child, widths[index])
  end
  box.spare = spare
  return largest(box, "height"), largest(box, "least")
end

function Row.place(box, view)
  local x = box.x + indent(box, box.spare)
  for _, child in ipairs(box.children) do
    local height = child.widget.height > 0 and math.min(child.height, box.height) or box.height
    view:place(child, x, box.y + (box.height - height) // 2, height)
    x = x + child.width + gap_of(box, view)
  end
end

return { Panel = Panel, Column = Column, Row = Row }
