---Lays a Menu out and draws it.
local maths = require "std.lib.maths"
local screen = require "std.lib.screen"

local menu_view = {}

local ROW, LINE, PADDING, CURSOR, ARROW, MARGIN = 14, 11, 8, 10, 9, 2
local WIDEST, HELP_WIDTH, MOST_HELP_LINES = 340, 220, 3

---Adds the properties that say how it looks.
---@param props table<string, any>
---@return table<string, any>
function menu_view.props(props)
  local function share(doc)
    return prop.number { default = 0.5, min = 0, doc = doc }
  end
  props.title = prop.string { doc = "A heading above the items." }
  props.x = share "Its centre: a share of the screen's width or, past 1, pixels."
  props.y = share "Its centre: a share of the screen's height or, past 1, pixels."
  props.width = prop.number { default = 0, min = 0, doc = "Its least width; it grows to fit." }
  props.max_rows = prop.integer { default = 9, min = 1, doc = "It scrolls past this many items." }
  props.scale = prop.integer {
    default = 1,
    min = 0,
    max = 8,
    doc = "Magnifies it. At 0, it suits the screen's size.",
  }
  props.color = prop.color { default = "#d8d4e4", doc = "The colour of an item." }
  props.selected_color = prop.color { default = "#ffd75e", doc = "That of the selected item." }
  props.disabled_color = prop.color { default = "#6f6a80", doc = "That of a disabled item." }
  props.title_color = prop.color { default = "#ffffff", doc = "That of the title." }
  props.panel_color = prop.color { default = "#14101ce6", doc = "That of the panel behind it." }
  props.border_color = prop.color { default = "#6f6a80", doc = "That of the panel's border." }
  props.shade_color = prop.color {
    default = "#00000000",
    doc = "Laid over the rest of the screen.",
  }
  return props
end

---@class MenuLayout
---@field left number
---@field top number
---@field width number
---@field height number
---@field scale integer
---@field inset number From its sides to the text.
---@field first_row number The top of the first row on show.
---@field row_height number
---@field shown integer
---@field help_lines integer
---@field is_table boolean The rows start at the left, and are not centred.

---@param menu Menu
---@return integer
function menu_view.scale(menu)
  return menu.scale > 0 and menu.scale or screen.scale()
end

---@param menu Menu
---@return number room For a row's text at most, unmagnified.
---@return number inset
function menu_view.room(menu)
  local across = window.size() // menu_view.scale(menu) - 2 * MARGIN
  local inset = across < HELP_WIDTH and CURSOR + 2 or CURSOR + PADDING
  return math.min(across, menu.scale == 0 and WIDEST or across) - 2 * inset, inset
end

---@param item MenuItem
---@return number
local function value_width(item)
  return item.value and draw.measure(item.value) + (item.adjust and 2 * ARROW or 0) or 0
end

---@param menu Menu
---@return number width Of the text, unmagnified.
---@return boolean is_table
local function measure(menu)
  local widest, is_table = menu.title and draw.measure(menu.title) or 0, false
  for _, item in ipairs(menu:list()) do
    local width = draw.measure(item.text or "")
    if item.value then width = width + 2 * PADDING + value_width(item) end
    if item.help then width = math.max(width, math.min(draw.measure(item.help), HELP_WIDTH)) end
    widest, is_table = math.max(widest, width), is_table or item.value ~= nil or item.prose == true
  end
  return math.min(widest, (menu_view.room(menu))), is_table
end

---The same for every item, so that the panel keeps its size as the selection moves.
---@param menu Menu
---@param width number
---@return integer
local function count_help_lines(menu, width)
  local most = 0
  for _, item in ipairs(menu:list()) do
    if item.help then
      most = math.max(most, math.ceil(select(2, draw.measure(item.help, { wrap = width })) / LINE))
    end
  end
  return math.min(most, MOST_HELP_LINES)
end

---@param centre number A share of the screen or, past 1, pixels.
---@param size number
---@param screen_size number
---@return integer
local function start_of(centre, size, screen_size)
  local start = (centre <= 1 and centre * screen_size or centre) - size / 2
  return math.floor(maths.clamp(start, 0, math.max(screen_size - size, 0)))
end

---@param menu Menu
---@return MenuLayout
function menu_view.lay_out(menu)
  local screen_width, screen_height = window.size()
  local scale, _, inset = menu_view.scale(menu), menu_view.room(menu)
  local text_width, is_table = measure(menu)
  local width = math.max((text_width + 2 * inset) * scale, menu.width)
  local heading = PADDING + (menu.title and ROW + 4 or 0)
  local room = screen_height // scale - 2 * MARGIN - heading - PADDING
  local help_lines = count_help_lines(menu, width // scale - 2 * PADDING)
  help_lines = maths.clamp((room - 4 * ROW) // LINE, 0, help_lines)
  local footer = help_lines > 0 and help_lines * LINE + 6 or 0
  local shown = math.min(#menu:list(), menu.max_rows, math.max((room - footer) // ROW, 1))
  local height = (heading + shown * ROW + footer + PADDING) * scale
  local top = start_of(menu.y, height, screen_height)
  return {
    left = start_of(menu.x, width, screen_width),
    top = top,
    width = width,
    height = height,
    scale = scale,
    inset = inset * scale,
    first_row = top + heading * scale,
    row_height = ROW * scale,
    shown = shown,
    help_lines = help_lines,
    is_table = is_table,
  }
end

---Shares a row's width out. A value may take what the text leaves, and at least half.
---@param layout MenuLayout
---@param item MenuItem
---@return number text Unmagnified, as is the other.
---@return number value
local function share_row(layout, item)
  local room = (layout.width - 2 * layout.inset) // layout.scale
  if not item.value then return room, 0 end
  local left_over = room - draw.measure(item.text or "") - PADDING
  local value = math.min(value_width(item), math.max(left_over, room // 2))
  return room - value - PADDING // 2, value
end

---@param menu Menu
---@param x number
---@param y number
---@return integer? index The item at that point of the screen.
---@return integer? step -1 or 1, over the halves of a value that can be adjusted.
function menu_view.row_at(menu, x, y)
  local layout = menu_view.lay_out(menu)
  local row = math.floor((y - layout.first_row) / layout.row_height) + 1
  local item = row >= 1 and row <= layout.shown and menu:list()[row + menu.scroll]
  if not item or x < layout.left or x >= layout.left + layout.width then return end
  local _, width = share_row(layout, item)
  local from_right = (layout.left + layout.width - layout.inset - x) / layout.scale
  local is_on_value = item.adjust and from_right <= width + PADDING
  return row + menu.scroll, is_on_value and (from_right > width / 2 and -1 or 1) or nil
end

---@param menu Menu
---@param text string
---@param x number
---@param y number Its middle.
---@param align "left"|"center"|"right"
function menu_view.write(menu, text, x, y, align)
  local style = { align = align, valign = "middle", scale = menu_view.scale(menu), shadow = true }
  draw.text(text, math.floor(x), math.floor(y), style)
end

local write = menu_view.write

---Shades the screen, and draws a box in the menu's colours.
---@param menu Menu
---@param left number
---@param top number
---@param width number
---@param height number
function menu_view.draw_panel(menu, left, top, width, height)
  draw.color(menu.shade_color)
  draw.rect(0, 0, window.size())
  draw.color(menu.panel_color)
  draw.rect(left, top, width, height)
  draw.color(menu.border_color)
  draw.rect(left, top, width, height, menu_view.scale(menu))
end

---Draws a few words in a box of their own, in the middle of the screen.
---@param menu Menu
---@param text string
function menu_view.draw_notice(menu, text)
  local screen_width, screen_height = window.size()
  local scale, room, inset = menu_view.scale(menu), menu_view.room(menu)
  local style = { align = "center", valign = "middle", scale = scale, wrap = room * scale }
  local width, height = draw.measure(text, style)
  width, height = width + 2 * inset * scale, height + 2 * PADDING * scale
  local left, top = (screen_width - width) // 2, (screen_height - height) // 2
  menu_view.draw_panel(menu, left, top, width, height)
  draw.color(menu.color)
  draw.text(text, screen_width // 2, screen_height // 2, style)
end

---@param menu Menu
---@param layout MenuLayout
---@param index integer
---@param width number
---@param y number
local function draw_value(menu, layout, index, width, y)
  local item, right = menu:list()[index], layout.left + layout.width - layout.inset
  local value = item.value --[[@as string]]
  if not item.adjust then return write(menu, screen.shorten(value, width), right, y, "right") end
  local shown = screen.shorten(value, width - 2 * ARROW)
  write(menu, shown, right - ARROW * layout.scale, y, "right")
  if index ~= menu.selected then draw.color(menu.disabled_color) end
  write(menu, "◀", right - width * layout.scale, y, "left")
  write(menu, "▶", right, y, "right")
end

---@param menu Menu
---@param layout MenuLayout
---@param row integer
local function draw_row(menu, layout, row)
  local index, scale = row + menu.scroll, layout.scale
  local item, selected = menu:list()[index], index == menu.selected
  if not item then return end
  local text_room, value_room = share_row(layout, item)
  local text = screen.shorten(item.text or "", text_room)
  local x, y = layout.left + layout.inset, layout.first_row + (row - 0.5) * layout.row_height
  if not layout.is_table then x = layout.left + (layout.width - draw.measure(text) * scale) / 2 end
  local color = selected and menu.selected_color or item.color or menu.color
  draw.color(item.enabled == false and menu.disabled_color or color)
  write(menu, text, x, y, "left")
  if selected then write(menu, "▶", x - (CURSOR - 1) * scale, y, "left") end
  if item.value then draw_value(menu, layout, index, value_room, y) end
end

---@param menu Menu
---@param layout MenuLayout
local function draw_scroll_bar(menu, layout)
  local count, scale = #menu:list(), layout.scale
  if count <= layout.shown then return end
  local x, track = layout.left + layout.width - 6 * scale, layout.shown * layout.row_height
  draw.color(menu.disabled_color, 0.5)
  draw.rect(x, layout.first_row, 2 * scale, track)
  draw.color(menu.color)
  local top = layout.first_row + track * menu.scroll // count
  draw.rect(x, top, 2 * scale, math.ceil(track * layout.shown / count))
end

---@param menu Menu
---@param layout MenuLayout
local function draw_help(menu, layout)
  local scale, item = layout.scale, menu:list()[menu.selected]
  local top = layout.first_row + layout.shown * layout.row_height + 3 * scale
  local width = layout.width // scale - 2 * PADDING
  draw.color(menu.border_color, 0.5)
  draw.rect(layout.left + PADDING * scale, top, width * scale, scale)
  local lines = screen.wrap(item and item.help or "", width)
  draw.color(menu.color, 0.75)
  for index = 1, math.min(#lines, layout.help_lines) do
    local is_cut = index == layout.help_lines and #lines > index
    local line = is_cut and screen.shorten(table.concat(lines, " ", index), width) or lines[index]
    write(menu, line, layout.left + layout.width / 2, top + index * LINE * scale, "center")
  end
end

---@param menu Menu
function menu_view.draw(menu)
  local layout = menu_view.lay_out(menu)
  menu_view.draw_panel(menu, layout.left, layout.top, layout.width, layout.height)
  if menu.title then
    draw.color(menu.title_color)
    local y = layout.top + (PADDING + ROW / 2) * layout.scale
    local title = screen.shorten(menu.title, (menu_view.room(menu)))
    write(menu, title, layout.left + layout.width / 2, y, "center")
  end
  for row = 1, layout.shown do
    draw_row(menu, layout, row)
  end
  draw_scroll_bar(menu, layout)
  if layout.help_lines > 0 then draw_help(menu, layout) end
end

return menu_view
