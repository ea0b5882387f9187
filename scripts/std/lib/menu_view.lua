---Lays a Menu out and draws it.
local menu_view = {}

local ROW, PADDING, CURSOR = 14, 8, 10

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
  props.scale = prop.integer { default = 1, min = 1, max = 8, doc = "Magnifies it." }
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
---@field first_row number The top of the first row on show.
---@field row_height number
---@field shown integer
---@field has_values boolean

---@param menu Menu
---@return number width
---@return boolean has_values
local function measure(menu)
  local widest, has_values = menu.title and draw.measure(menu.title) or 0, false
  for _, item in ipairs(menu:list()) do
    local width = draw.measure(item.text or "")
    if item.value then width, has_values = width + 2 * PADDING + draw.measure(item.value), true end
    widest = math.max(widest, width)
  end
  return math.max((widest + 2 * (PADDING + CURSOR)) * menu.scale, menu.width), has_values
end

---@param menu Menu
---@return MenuLayout
local function lay_out(menu)
  local screen_width, screen_height = window.size()
  local width, has_values = measure(menu)
  local shown = math.min(#menu:list(), menu.max_rows)
  local heading = (PADDING + (menu.title and ROW + 4 or 0)) * menu.scale
  local height = heading + (shown * ROW + PADDING) * menu.scale
  local x = menu.x <= 1 and menu.x * screen_width or menu.x
  local y = menu.y <= 1 and menu.y * screen_height or menu.y
  local top = math.floor(y - height / 2)
  return {
    left = math.floor(x - width / 2),
    top = top,
    width = width,
    height = height,
    first_row = top + heading,
    row_height = ROW * menu.scale,
    shown = shown,
    has_values = has_values,
  }
end

---@param menu Menu
---@param x number
---@param y number
---@return integer? index The item at that point of the screen.
function menu_view.row_at(menu, x, y)
  local layout = lay_out(menu)
  local row = math.floor((y - layout.first_row) / layout.row_height) + 1
  local across = x >= layout.left and x < layout.left + layout.width
  return across and row >= 1 and row <= layout.shown and row + menu.scroll or nil
end

---@param menu Menu
---@param text string
---@param x number
---@param y number
---@param align "left"|"center"|"right"
local function write(menu, text, x, y, align)
  local style = { align = align, valign = "middle", scale = menu.scale, shadow = true }
  draw.text(text, math.floor(x), y, style)
end

---@param menu Menu
---@param layout MenuLayout
---@param row integer
local function draw_row(menu, layout, row)
  local index = row + menu.scroll
  local item, selected = menu:list()[index], index == menu.selected
  local text, y = item.text or "", layout.first_row + (row - 0.5) * layout.row_height
  local inset = (PADDING + CURSOR) * menu.scale
  local x = layout.left + inset
  if not layout.has_values then
    x = layout.left + (layout.width - draw.measure(text) * menu.scale) / 2
  end
  local color = selected and menu.selected_color or menu.color
  draw.color(item.enabled == false and menu.disabled_color or color)
  write(menu, text, x, y, "left")
  if selected then write(menu, "▶", x - CURSOR * menu.scale, y, "left") end
  if item.value then write(menu, item.value, layout.left + layout.width - inset, y, "right") end
end

---@param menu Menu
---@param layout MenuLayout
local function draw_scroll_bar(menu, layout)
  local count, scale = #menu:list(), menu.scale
  if count <= layout.shown then return end
  local x, track = layout.left + layout.width - 6 * scale, layout.shown * layout.row_height
  draw.color(menu.disabled_color, 0.5)
  draw.rect(x, layout.first_row, 2 * scale, track)
  draw.color(menu.color)
  local top = layout.first_row + track * menu.scroll // count
  draw.rect(x, top, 2 * scale, math.ceil(track * layout.shown / count))
end

---@param menu Menu
function menu_view.draw(menu)
  local layout = lay_out(menu)
  draw.color(menu.shade_color)
  draw.rect(0, 0, window.size())
  draw.color(menu.panel_color)
  draw.rect(layout.left, layout.top, layout.width, layout.height)
  draw.color(menu.border_color)
  draw.rect(layout.left, layout.top, layout.width, layout.height, menu.scale)
  if menu.title then
    draw.color(menu.title_color)
    local y = layout.top + (PADDING + ROW / 2) * menu.scale
    write(menu, menu.title, layout.left + layout.width / 2, y, "center")
  end
  for row = 1, layout.shown do
    draw_row(menu, layout, row)
  end
  draw_scroll_bar(menu, layout)
end

return menu_view
