---Measures and draws one item: as a row of a List, or as a tile of a Grid.
local paint = require "std.ui.paint"
local words = require "std.ui.words"

local cells = {}

local ICON_GAP, TRAILING = 4, 4

---@param item Item
---@return string?
local function value_of(item)
  return words.of(item, "value") or item.count and "×" .. words.of(item, "count") or nil
end

---@param view View
---@param item Item
---@return number
local function value_width(view, item)
  return view:width_of(value_of(item)) + (item.adjust and 2 * paint.CURSOR or 0)
end

---@param items Item[]
---@return number width Of the largest picture.
---@return number height
local function icon_size(items)
  local width, height = 0, 0
  for _, item in ipairs(items) do
    if item.image then
      local across, down = draw.image_size(item.image)
      width, height = math.max(width, across), math.max(height, down)
    end
  end
  return width, height
end

---@param box Box
---@param view View
---@param items Item[]
---@return number width
---@return number height
function cells.measure_row(box, view, items)
  local icon_width, icon_height = icon_size(items)
  local width, height = 0, math.max(view.row, icon_height + 2)
  box.icon_width, box.indent = icon_width, icon_width > 0 and icon_width + ICON_GAP or 0
  box.trailing = box.widget.align == "center" and paint.CURSOR or TRAILING
  for _, item in ipairs(items) do
    local value = value_of(item) and value_width(view, item) + 2 * paint.CURSOR or 0
    width = math.max(width, view:width_of(words.of(item, "text")) + value)
    if item.detail then
      width = math.max(width, view:width_of(words.of(item, "detail")))
      height = math.max(height, view.row + view.line + 2)
    end
  end
  return paint.CURSOR + box.indent + width + box.trailing, height
end

---Shares a row's width out. A value may take what the text leaves, and at least half.
---@param box Box
---@param view View
---@param item Item
---@param cell Area
---@return Area text
---@return Area value
local function split_row(box, view, item, cell)
  local x = cell.x + paint.CURSOR + box.indent
  local room = cell.x + cell.width - box.trailing - x
  local y, height = cell.y, cell.height
  if item.detail then y, height = y + (height - view.row - view.line) // 2, view.row end
  local left_over = room - view:width_of(words.of(item, "text")) - paint.CURSOR
  local width = math.min(value_width(view, item), math.max(left_over, room // 2))
  return { x = x, y = y, width = room - (width > 0 and width + ICON_GAP or 0), height = height },
    { x = x + room - width, y = y, width = width, height = height }
end

---@param box Box
---@param view View
---@param index integer
---@param cell Area
---@param x number
---@return integer? step -1 or 1, over the halves of a value that can be adjusted.
function cells.step_at(box, view, index, cell, x)
  local item = box.items[index]
  if not item.adjust or item.enabled == false then return end
  local _, value = split_row(box, view, item, cell)
  if x >= value.x then return x < value.x + value.width / 2 and -1 or 1 end
end

---@param box Box
---@param view View
---@param item? Item
---@param cell Area
---@param is_focused boolean
function cells.draw_row(box, view, item, cell, is_focused)
  if not item then return end
  local text, text_area, value_area = words.of(item, "text") or "", split_row(box, view, item, cell)
  local spare = math.max(text_area.width - view:width_of(text), 0)
  local align = box.widget.align
  local start = text_area.x - box.indent
    + (align == "center" and spare // 2 or align == "right" and spare or 0)
  if is_focused then paint.cursor(view, cell, start) end
  if item.image then
    local icon = { x = start, y = cell.y, width = box.icon_width, height = cell.height }
    paint.image(view, item, icon)
  end
  local color = paint.text_color(view.theme, item, is_focused)
  if item.detail then
    local width = value_area.x + value_area.width - text_area.x
    local below = { x = text_area.x, y = text_area.y + view.line, width = width, height = view.row }
    draw.color(paint.text_color(view.theme, item), 0.65)
    paint.line(view, words.of(item, "detail") --[[@as string]], below, align)
  end
  draw.color(color)
  paint.line(view, text, text_area, align)
  local value = value_of(item)
  if value and item.adjust then
    paint.adjustable(view, value, value_area, is_focused)
  elseif value then
    paint.line(view, value, value_area, "right")
  end
end

---@param box Box
---@param view View
---@param items Item[]
---@return number width
---@return number height
function cells.measure_tile(box, view, items)
  local width, height = icon_size(items)
  for _, item in ipairs(items) do
    if not item.image then width = math.max(width, view:width_of(words.of(item, "text"))) end
  end
  height = math.max(math.max(height + 6, view.row + 1), box.widget.cell)
  return math.max(width + 6, height), height
end

---@param view View
---@param item? Item
---@param cell Area
---@param is_focused boolean
function cells.draw_tile(_, view, item, cell, is_focused)
  paint.face(view.theme, cell, is_focused)
  if not item then return end
  if item.image then paint.image(view, item, cell) end
  draw.color(paint.text_color(view.theme, item, is_focused))
  if not item.image then paint.line(view, words.of(item, "text") or "", cell, "center") end
  if not item.count or item.count == 1 then return end
  local style = view:style_with { align = "right", valign = "bottom", outline = true }
  draw.color("#ffffff")
  view:push_readable(cell.x, cell.width)
  draw.text(words.of(item, "count") or "", cell.x + cell.width - 2, cell.y + cell.height, style)
  draw.pop()
end

return cells
