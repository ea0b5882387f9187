---Draws the parts that widgets are made of, in a theme.
local words = require "std.ui.words"

local paint = {}

---@class Area
---@field x number
---@field y number
---@field width number
---@field height number

---The room that the cursor takes before a row's text, and the scroll bar after it.
paint.CURSOR = 11

---@param area Area
---@param x number
---@param y number
---@return boolean
function paint.contains(area, x, y)
  return x >= area.x and x < area.x + area.width and y >= area.y and y < area.y + area.height
end

---A filled box with its four corner pixels left out.
---@param area Area
function paint.fill(area)
  local x, y, width, height = area.x, area.y, area.width, area.height
  draw.rect(x + 1, y, width - 2, 1)
  draw.rect(x, y + 1, width, height - 2)
  draw.rect(x + 1, y + height - 1, width - 2, 1)
end

---@param area Area
---@param inside Color
---@param alpha number
---@param border Color
---@param border_alpha number
local function bordered(area, inside, alpha, border, border_alpha)
  local x, y, width, height = area.x, area.y, area.width, area.height
  draw.color(inside, alpha)
  draw.rect(x + 1, y + 1, width - 2, height - 2)
  draw.color(border, border_alpha)
  draw.rect(x + 1, y, width - 2, 1)
  draw.rect(x + 1, y + height - 1, width - 2, 1)
  draw.rect(x, y + 1, 1, height - 2)
  draw.rect(x + width - 1, y + 1, 1, height - 2)
end

---@param theme Theme
---@param image string
---@param area Area
local function frame(theme, image, area)
  draw.color("#ffffff")
  draw.nine_slice(image, area.x, area.y, area.width, area.height, { border = theme.border })
end

---@param theme Theme
---@param area Area
function paint.panel(theme, area)
  if theme.panel_image then return frame(theme, theme.panel_image, area) end
  bordered(area, theme.panel_color, 1, theme.border_color, 1)
end

---The face of a button, a cell or a text field.
---@param theme Theme
---@param area Area
---@param is_focused? boolean
function paint.face(theme, area, is_focused)
  local image = is_focused and theme.selected_image or theme.button_image
  if image then frame(theme, image, area) end
  if is_focused and not theme.selected_image then
    bordered(area, theme.selected_color, 0.16, theme.selected_color, 1)
  elseif not image then
    bordered(area, theme.border_color, 0.16, theme.border_color, 0.55)
  end
end

---@param theme Theme
---@param holder Widget|Item
---@param is_focused? boolean
---@return Color
function paint.text_color(theme, holder, is_focused)
  if holder.enabled == false then return theme.disabled_color end
  return is_focused and theme.selected_color or holder.color or theme.color
end

---One line of text, halfway down an area, and cut short if it is wider.
---@param view View
---@param text string
---@param area Area
---@param align? "left"|"center"|"right"
function paint.line(view, text, area, align)
  local shown = words.shorten(text, view.style, area.width)
  local width = view:width_of(shown)
  local spare = area.width - width
  local x = area.x + (align == "center" and spare // 2 or align == "right" and spare or 0)
  view:push_readable(x, width)
  draw.text(shown, x, area.y + (area.height - view.line + 1) // 2, view.style)
  draw.pop()
end

---An image in the middle of an area.
---@param view View
---@param holder Widget|Item
---@param area Area
---@param scale? number
function paint.image(view, holder, area, scale)
  local width, height = draw.image_size(holder.image)
  scale = scale or 1
  local x = area.x + (area.width - width * scale) // 2
  local y = area.y + (area.height - height * scale) // 2
  draw.color("#ffffff", holder.enabled == false and 0.4 or 1)
  local options = { anchor_x = 0, anchor_y = 0, frame = holder.frame, scale = scale }
  view:push_readable(x, width * scale)
  draw.image(holder.image, x, y, options)
  draw.pop()
end

---Lights up a row that has the focus.
---@param view View
---@param area Area
---@param text_x number Where its text starts.
function paint.cursor(view, area, text_x)
  draw.color(view.theme.selected_color, 0.14)
  paint.fill(area)
  draw.color(view.theme.selected_color)
  local middle, x = area.y + area.height // 2, text_x - paint.CURSOR + 3
  paint.arrow(x, middle, 1)
end

---A small triangle, four pixels wide, that points left or right.
---@param x number
---@param middle number
---@param step integer
function paint.arrow(x, middle, step)
  for column = 0, 3 do
    local reach = step > 0 and 3 - column or column
    draw.rect(x + column, middle - reach, 1, 2 * reach + 1)
  end
end

---A value between two arrows.
---@param view View
---@param text string
---@param area Area
---@param is_focused? boolean
function paint.adjustable(view, text, area, is_focused)
  local inner = area.width - 2 * paint.CURSOR
  paint.line(view, text, { x = area.x + paint.CURSOR, y = area.y, width = inner,
    height = area.height }, "center")
  if not is_focused then draw.color(view.theme.disabled_color) end
  paint.arrow(area.x + 2, area.y + area.height // 2, -1)
  paint.arrow(area.x + area.width - 6, area.y + area.height // 2, 1)
end

---@param theme Theme
---@param bar Area
---@param before number The share of the whole that is hidden above.
---@param shown number The share that is on show.
function paint.scroll_bar(theme, bar, before, shown)
  local x = bar.x + (bar.width - 2) // 2
  local length = math.max(math.floor(bar.height * shown), 4)
  draw.color(theme.disabled_color, 0.5)
  draw.rect(x, bar.y, 2, bar.height)
  draw.color(theme.color)
  draw.rect(x, bar.y + math.floor((bar.height - length) * before / (1 - shown) + 0.5), 2, length)
end

return paint
