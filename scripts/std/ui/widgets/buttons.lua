---Button, and the controls that show a label and a value: Toggle, Slider and Choice.
local fields = require "std.ui.fields"
local maths = require "std.lib.maths"
local paint = require "std.ui.paint"
local words = require "std.ui.words"

local STEPS = { left = -1, right = 1 }
local INSET, ICON_GAP, CHECK_SIZE, TRACK_WIDTH = 6, 3, 9, 64

local function always() return true end

---@type WidgetKind
local Button = {
  props = fields.of_control {
    text = fields.text "What it says.",
    image = prop.image { doc = "Stands before the text." },
    frame = prop.integer { default = 1, min = 1, doc = "The image's frame." },
    opens = prop.prototype { doc = "An interface to open over this one." },
    level = prop.string { doc = "Loaded when it is chosen." },
    closes = fields.closes,
  },
  takes_focus = always,
  measure = function(box, view)
    local width, height = 0, 0
    if box.widget.image then width, height = draw.image_size(box.widget.image) end
    box.text = words.of(box.widget, "text")
    box.icon_width = width + (width > 0 and box.text and ICON_GAP or 0)
    local inset = box.text and INSET or ICON_GAP
    return box.icon_width + view:width_of(box.text) + 2 * inset, math.max(view.line, height) + 6
  end,
}

function Button.respond(box, view, intent)
  if intent ~= "confirm" then return false end
  view:report("chosen", box)
  return true
end

function Button.draw(box, view)
  local widget, is_focused = box.widget, view:is_focused(box)
  paint.face(view.theme, box, is_focused)
  local text_width = math.min(view:width_of(box.text), box.width - box.icon_width - 4)
  local x = box.x + (box.width - box.icon_width - text_width) // 2
  if widget.image then
    local width = draw.image_size(widget.image)
    paint.image(view, widget, { x = x, y = box.y, width = width, height = box.height })
  end
  draw.color(paint.text_color(view.theme, widget, is_focused))
  local area = { x = x + box.icon_width, y = box.y, width = text_width, height = box.height }
  paint.line(view, box.text or "", area)
end

---@param box Box
---@param view View
---@param value_width number
---@return number width
---@return number height
local function measure_labelled(box, view, value_width)
  box.text, box.value_width = words.of(box.widget, "text"), value_width
  local label = box.text and view:width_of(box.text) + paint.CURSOR or 0
  return label + value_width + 2 * paint.CURSOR, view.row
end

---Where the value stands: at the right or, with no label, all across.
---@param box Box
---@return Area
local function value_area(box)
  local room = box.width - 2 * paint.CURSOR
  local width = box.text and math.min(box.value_width, room * 2 // 3) or room
  return { x = box.x + paint.CURSOR + room - width, y = box.y, width = width, height = box.height }
end

---Leaves the colour set for the value.
---@param box Box
---@param view View
---@return Area value
local function draw_label(box, view)
  local x, value, is_focused = box.x + paint.CURSOR, value_area(box), view:is_focused(box)
  if is_focused then paint.cursor(view, box, x) end
  draw.color(paint.text_color(view.theme, box.widget, is_focused))
  local area = { x = x, y = box.y, width = value.x - x - 2, height = box.height }
  if box.text then paint.line(view, box.text, area) end
  return value
end

---@type WidgetKind
local Toggle = {
  props = fields.of_control {
    text = fields.text "Its label.",
    value = fields.flag "It is on.",
    bind = fields.bind "value",
  },
  bound = "value",
  takes_focus = always,
  measure = function(box, view) return measure_labelled(box, view, CHECK_SIZE) end,
}

function Toggle.respond(box, view, intent)
  if intent ~= "confirm" then return false end
  view:change(box, not box.widget.value)
  return true
end

function Toggle.draw(box, view)
  local area = draw_label(box, view)
  local y = area.y + (area.height - CHECK_SIZE + 1) // 2
  draw.rect(area.x, y, CHECK_SIZE, CHECK_SIZE, 1)
  if box.widget.value then draw.rect(area.x + 2, y + 2, CHECK_SIZE - 4, CHECK_SIZE - 4) end
end

---@type WidgetKind
local Slider = {
  props = fields.of_control {
    text = fields.text "Its label.",
    value = prop.number { doc = "Where it stands; as near 0 as it can, unless given." },
    min = prop.number { default = 0, doc = "The value at its left end." },
    max = prop.number { default = 1, doc = "The value at its right end." },
    step = prop.number { default = 0.1, min = 1e-9, doc = "What one press adds." },
    percent = fields.flag "Its value is shown as a share of the whole.",
    bind = fields.bind "value",
  },
  bound = "value",
  takes_focus = always,
}

function Slider.first_value(slider)
  local value = maths.clamp(0, slider.min, slider.max)
  return math.tointeger(value) or value
end

---@param slider Widget
---@param value number
---@return number
local function share_of(slider, value)
  local range = slider.max - slider.min
  return range > 0 and maths.clamp((value - slider.min) / range, 0, 1) or 0
end

---@param slider Widget
---@param value number
---@return string
local function figure(slider, value)
  if slider.percent then return ("%.0f%%"):format(100 * share_of(slider, value)) end
  return ("%.10g"):format(value)
end

function Slider.measure(box, view)
  local slider, widest = box.widget, 0
  for _, value in ipairs { slider.min, slider.max, slider.max - slider.step } do
    widest = math.max(widest, view:width_of(figure(slider, value)))
  end
  box.figure_width = widest + INSET
  return measure_labelled(box, view, TRACK_WIDTH + box.figure_width)
end

---@param box Box
---@return Area
local function track_of(box)
  local area = value_area(box)
  area.width = math.max(area.width - box.figure_width, 1)
  return area
end

---@param box Box
---@param view View
---@param value number It goes to the nearest step.
local function slide_to(box, view, value)
  local slider = box.widget
  local stepped = slider.min + math.floor((value - slider.min) / slider.step + 0.5) * slider.step
  -- Tenths would otherwise drift as they add up.
  local exact = tonumber(("%.10f"):format(maths.clamp(stepped, slider.min, slider.max)))
  view:change(box, math.tointeger(exact) or exact)
end

function Slider.respond(box, view, intent)
  if not STEPS[intent] then return false end
  slide_to(box, view, box.widget.value + STEPS[intent] * box.widget.step)
  return true
end

function Slider.drag(box, view, x)
  local slider, track = box.widget, track_of(box)
  slide_to(box, view, slider.min + (x - track.x) / track.width * (slider.max - slider.min))
end

function Slider.point(box, _, x, _, clicked)
  return clicked and x >= track_of(box).x - INSET
end

function Slider.draw(box, view)
  local slider, track = box.widget, track_of(box)
  paint.line(view, figure(slider, slider.value), draw_label(box, view), "right")
  local middle = track.y + track.height // 2
  local filled = math.floor((track.width - 3) * share_of(slider, slider.value) + 0.5)
  draw.rect(track.x, middle - 1, filled, 3)
  draw.rect(track.x + filled, middle - 4, 3, 9)
  draw.color(view.theme.disabled_color, 0.6)
  draw.rect(track.x + filled + 3, middle - 1, track.width - filled - 3, 3)
end

---@type WidgetKind
local Choice = {
  props = fields.of_control {
    text = fields.text "Its label.",
    choices = prop.list { translated = true, doc = "What left and right step through." },
    value = prop.string { doc = "The one that is picked; the first unless given." },
    bind = fields.bind "value",
  },
  bound = "value",
  takes_focus = function(widget) return widget.choices ~= nil and #widget.choices > 0 end,
}

---A Choice always has one of its choices as its value.
function Choice.first_value(widget) return widget.choices and widget.choices[1] end

---@param widget Widget
---@param choice any
---@return string
local function name_of(widget, choice)
  return words.of({ text = choice, translate = widget.translate }, "text") or ""
end

function Choice.measure(box, view)
  local widest = 0
  for _, choice in ipairs(box.widget.choices or {}) do
    widest = math.max(widest, view:width_of(name_of(box.widget, choice)))
  end
  return measure_labelled(box, view, widest + 2 * paint.CURSOR)
end

function Choice.respond(box, view, intent)
  local step, choices, place = STEPS[intent] or intent == "confirm" and 1, box.widget.choices, 1
  if not step then return false end
  for index, choice in ipairs(choices) do
    if choice == box.widget.value then place = index end
  end
  view:change(box, choices[(place - 1 + step) % #choices + 1])
  return true
end

function Choice.point(box, view, x, _, clicked)
  local area = value_area(box)
  local is_on_left_half = x >= area.x and x < area.x + area.width / 2
  if clicked then Choice.respond(box, view, is_on_left_half and "left" or "right") end
end

function Choice.draw(box, view)
  local text = name_of(box.widget, box.widget.value)
  paint.adjustable(view, text, draw_label(box, view), view:is_focused(box))
end

return { Button = Button, Toggle = Toggle, Slider = Slider, Choice = Choice }
