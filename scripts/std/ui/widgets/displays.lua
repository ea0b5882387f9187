---Text, Image and Bar: the widgets that only show something.
local fields = require "std.ui.fields"
local lists = require "std.ui.widgets.lists"
local meter = require "std.lib.meter"
local paint = require "std.ui.paint"
local words = require "std.ui.words"

local WIDEST_FOLLOWER, MOST_FOLLOWER_LINES = 200, 3

local from = prop.string { doc = "Shows this field, such as `help`, of what has the focus." }
local scale = prop.integer { default = 1, min = 1, max = 16, doc = "Magnifies it." }

---@param tone string
---@param theme Theme
---@return string|integer
local function color_of_tone(tone, theme)
  if tone == "title" then return theme.title_color end
  if tone == "accent" then return theme.selected_color end
  return theme.color
end

---What a widget with `from` shows now, and all that it may show. It keeps room for any of those, so
---that nothing shifts as the focus moves.
---@param box Box
---@param view View
---@return Widget|Item now
---@return (Widget|Item)[] all
local function sources(box, view)
  if not box.widget.from then return box.widget, { box.widget } end
  local now, all = {}, {}
  for _, control in ipairs(view.controls) do
    local items = control.kind.lists and lists.items_of(control.widget) or { control.widget }
    table.move(items, 1, math.min(#items, lists.MOST_MEASURED), #all + 1, all)
    if control == view.focused then now = items[math.min(control.widget.selected or 1, #items)] end
  end
  return now, all
end

---@type WidgetKind
local Text = {
  props = fields.of_widget {
    text = fields.text "What it says. Lines break to fit.",
    from = from,
    lines = prop.integer { default = 0, min = 0, doc = "It keeps room for this many lines." },
    align = fields.align,
    color = prop.color { doc = "Its colour, if not the theme's." },
    tone = prop.enum {
      "plain",
      "title",
      "accent",
      "faint",
      default = "plain",
      doc = "Which of the theme's colours it has.",
    },
    scale = scale,
  },
  state = { reveal = false, page_start = false },
  measure = function(box, view)
    local widget, width = box.widget, 0
    local now, all = sources(box, view)
    box.text, box.texts = words.of(now, widget.from or "text"), {}
    for index, source in ipairs(all) do
      box.texts[index] = words.of(source, widget.from or "text") or ""
      width = math.max(width, view:width_of(box.texts[index]) * widget.scale)
    end
    return widget.from and math.min(width, view:for_font(WIDEST_FOLLOWER)) or width
  end,
}

---Finds the lines that fit from the letter after `page_start`, and how many letters end with them.
---@param box Box
---@param room number
---@return number height
local function find_page(box, room)
  local letters = locale.letters(box.text)
  local function line_after(count)
    local _, top, height = draw.caret(box.text, #table.concat(letters, "", 1, count), box.style)
    return top, top + height
  end
  local low, high = math.min(box.widget.page_start, #letters), #letters
  local top, first_bottom = line_after(low)
  local limit = math.max(top + room, first_bottom)
  while low < high do
    local middle = (low + high) // 2
    if select(2, line_after(middle)) > limit then high = middle else low = middle + 1 end
  end
  box.page = { top = top, last = low }
  return select(2, line_after(math.max(low - 1, 0))) - top
end

function Text.fit(box, view)
  local widget, height = box.widget, 0
  local line = view.line * widget.scale
  box.style = view:style_with { scale = widget.scale, wrap = math.max(box.width, 1) }
  local starts_at_right = widget.align == "left" and locale.right_to_left()
  box.style.align = starts_at_right and "right" or view:reflect_side(widget.align)
  for _, text in ipairs(box.texts) do
    local _, down = draw.measure(text, box.style)
    if text ~= "" then height = math.max(height, math.ceil(down)) end
  end
  local most_lines = widget.lines > 0 and widget.lines or MOST_FOLLOWER_LINES
  if widget.from then height = math.min(height, most_lines * line) end
  local room = widget.lines * line
  if widget.page_start and room > 0 and height > room then height = find_page(box, room) end
  box.needed = math.max(height, widget.lines * line)
  return box.needed, widget.from and line or nil
end

function Text.draw(box, view)
  if not box.text then return end
  local widget, theme = box.widget, view.theme
  local text = widget.from and words.shorten(box.text, box.style, box.width, box.height) or box.text
  local share = box.style.align == "center" and 0.5 or box.style.align == "right" and 1 or 0
  local y = box.y + math.max(box.height - box.needed + 1, 0) // 2
  box.style.reveal = widget.reveal or nil
  draw.color(widget.color or color_of_tone(widget.tone, theme), widget.tone == "faint" and 0.7 or 1)
  view:push_readable(box.x, box.width)
  if box.page then
    draw.clip(box.x, y, box.width, box.needed)
    y = y - box.page.top
    box.style.reveal = math.min(widget.reveal or box.page.last, box.page.last)
  end
  draw.text(text, box.x + math.floor(box.width * share), y, box.style)
  draw.pop()
end

---@type WidgetKind
local Image = {
  props = fields.of_widget {
    image = prop.image { doc = "The picture." },
    frame = prop.integer { default = 1, min = 1, doc = "Its frame." },
    from = from,
    scale = scale,
  },
  measure = function(box, view)
    local field, width, height = box.widget.from or "image", 0, 0
    local now, all = sources(box, view)
    box.shown = now[field] and { image = now[field], frame = now.frame }
    for _, source in ipairs(all) do
      if source[field] then
        local across, down = draw.image_size(source[field])
        width, height = math.max(width, across), math.max(height, down)
      end
    end
    return width * box.widget.scale, height * box.widget.scale
  end,
  draw = function(box, view)
    if box.shown then paint.image(view, box.shown, box, box.widget.scale) end
  end,
}

---@type WidgetKind
local Bar = {
  props = fields.of_widget {
    value = prop.number { default = 0, doc = "How full it is." },
    max = prop.number { default = 1, min = 0, doc = "The value that fills it." },
    color = prop.color { doc = "Its colour, if not the theme's." },
    bind = fields.bind "value",
  },
  bound = "value",
  measure = function() return 64, 8 end,
  draw = function(box, view)
    local widget = box.widget
    local height = widget.height > 0 and box.height or 8
    meter.draw(box.x, box.y + (box.height - height) // 2, box.width, height,
      widget.max > 0 and widget.value / widget.max or 0, widget.color or view.theme.selected_color)
  end,
}

return { Text = Text, Image = Image, Bar = Bar }
