---A line of the player's own text, which is never translated or read as markup.
local fields = require "std.ui.fields"
local paint = require "std.ui.paint"
local words = require "std.ui.words"

local INSET, NATURAL_WIDTH, BLINK_TICKS = 4, 96, 30

---@type WidgetKind
local TextField = {
  props = fields.of_control {
    text = fields.text "Its label, and the title of its keyboard.",
    value = prop.string { default = "", doc = "What has been typed." },
    placeholder = fields.text "Shown while it is empty.",
    max_length = prop.integer { default = 64, min = 1, doc = "The most letters that it takes." },
    listens = fields.flag "It takes typing wherever the focus is.",
    closes = fields.closes,
    bind = fields.bind "value",
  },
  state = { after_caret = 0 },
  bound = "value",
  takes_focus = function() return true end,
  measure = function(box, view)
    box.text = words.of(box.widget, "text")
    box.indent = box.text and paint.CURSOR + view:width_of(box.text) + 2 * INSET or 0
    return box.indent + view:for_font(NATURAL_WIDTH), view.line + 6
  end,
}

---@param widget Widget
---@return string[] letters
---@return integer caret How many are before it.
local function letters_of(widget)
  local letters = locale.letters(tostring(widget.value))
  return letters, math.max(#letters - widget.after_caret, 0)
end

---Where the text is drawn: it slides along to keep the caret in sight.
---@param box Box
---@param view View
---@return { area: Area, x: number, y: number, text: string, from: number, caret: number }
local function lay_out(box, view)
  local indent = math.min(box.indent, box.width // 2)
  local area = { x = box.x + indent, y = box.y, width = box.width - indent, height = box.height }
  local letters, caret = letters_of(box.widget)
  local before = table.concat(letters, "", 1, caret)
  local composed = view:is_focused(box) and input.composition() or ""
  local text = before .. composed .. table.concat(letters, "", caret + 1)
  local from = draw.caret(text, #before, view.style)
  local to = draw.caret(text, #before + #composed, view.style)
  local room = area.width - 2 * INSET
  local start = view.is_mirrored and room - view:width_of(text) or 0
  local x = area.x + INSET + math.max(math.min(start, room - math.ceil(to)), -math.floor(to))
  local y = box.y + (box.height - view.line + 1) // 2
  return { area = area, x = x, y = y, text = text, from = x + from, caret = x + to }
end

---Goes between the layout and a field's text, which is never mirrored.
---@param view View
---@param area Area
---@param x number
---@return number
local function reflect_within(view, area, x)
  return view.is_mirrored and 2 * area.x + area.width - x or x
end

---The text after an edit, and how many letters are then after the caret.
---@param widget Widget
---@param typed string
---@param edit? string As from `input.edit`.
---@return string value
function TextField.edited(widget, typed, edit)
  local letters, caret = letters_of(widget)
  local moves = { left = caret - 1, right = caret + 1, home = 0, ["end"] = #letters }
  if edit == "backspace" and caret > 0 then
    table.remove(letters, caret)
    caret = caret - 1
  elseif edit == "delete" and caret < #letters then
    table.remove(letters, caret + 1)
  elseif moves[edit] then
    caret = math.min(math.max(moves[edit], 0), #letters)
  end
  widget.after_caret = #letters - caret
  local before = locale.letters(table.concat(letters, "", 1, caret) .. typed)
  local kept = math.min(#before, math.max(widget.max_length - widget.after_caret, caret))
  return table.concat(before, "", 1, kept) .. table.concat(letters, "", caret + 1)
end

---Reads this tick's typing.
---@param box Box
---@param view View
---@return boolean typed
function TextField.type(box, view)
  local scale, shown = view.scale, lay_out(box, view)
  local caret = view:reflect(reflect_within(view, shown.area, shown.caret))
  input.start_text(caret * scale, box.y * scale, scale, box.height * scale)
  local typed, edit = input.text(), input.edit()
  local moves_focus = box ~= view.focused and (edit == "left" or edit == "right")
  if moves_focus or typed == "" and not edit then return false end
  view:change(box, TextField.edited(box.widget, typed, edit))
  return true
end

---@param control? string
---@return boolean
function TextField.ends_typing(control)
  return control == "key:Return" or control == "key:KeypadEnter"
end

---Return ends the typing. Any other way to confirm asks for the keyboard on the screen.
function TextField.respond(box, view, intent)
  if intent ~= "confirm" then return false end
  local wants_keys = not TextField.ends_typing(view.control) and not box.widget.listens
  view:report(wants_keys and "keyboard" or "chosen", box, { value = box.widget.value })
  return true
end

function TextField.point(box, view, x, _, clicked)
  if not clicked then return end
  local shown = lay_out(box, view)
  local across = reflect_within(view, shown.area, x) - shown.x
  local bytes = draw.caret_at(shown.text, across, 0, view.style)
  box.widget.after_caret = #locale.letters(shown.text:sub(bytes + 1))
end

function TextField.draw(box, view)
  local widget, theme, is_focused = box.widget, view.theme, view:is_focused(box)
  local shown = lay_out(box, view)
  local area = shown.area
  paint.face(theme, area, is_focused)
  draw.color(paint.text_color(theme, widget, is_focused))
  local x = box.x + paint.CURSOR
  local label = { x = x, y = box.y, width = area.x - x, height = box.height }
  if box.text then paint.line(view, box.text, label) end
  view:push_readable(area.x, area.width)
  draw.clip(area.x + 2, area.y, area.width - 4, area.height)
  local has_caret = (is_focused or widget.listens) and world.tick() // BLINK_TICKS % 2 == 0
  if has_caret then draw.rect(shown.caret, shown.y, 1, view.line) end
  local underlined = math.abs(shown.caret - shown.from)
  draw.rect(math.min(shown.from, shown.caret), shown.y + view.line, underlined, 1)
  local text, left, is_empty = shown.text, shown.x, shown.text == ""
  if is_empty then
    text = words.of(widget, "placeholder") or ""
    left = left + (view.is_mirrored and -2 - view:width_of(text) or 2)
  end
  draw.color((is_empty or not widget.enabled) and theme.disabled_color or theme.title_color)
  draw.text(text, left, shown.y, view.style)
  draw.pop()
end

return TextField
