local focus = require "std.lib.focus"
local menu_input = require "std.lib.menu_input"
local menu_view = require "std.lib.menu_view"
local screen = require "std.lib.screen"

---@class TextPrompt: Component
---@field title string
---@field text string
---@field row integer
---@field column integer
---@field shifted? boolean The next letter is a capital.
---@field mouse_x? number
---@field mouse_y? number
local TextPrompt = component "TextPrompt" {
  doc = "At `ask_text { title, text }`, shows a keyboard in place of its Menu, for keys, a gamepad "
    .. "or the mouse. Sends `text_entered { text }`, which has no text if the player backs out.",
  requires = { "Menu" },
  props = { longest = prop.integer { default = 64, min = 1, doc = "The most bytes to take." } },
}

---@param text string
---@return string[]
local function letters(text)
  local list = {}
  for letter in text:gmatch(".") do table.insert(list, letter) end
  return list
end

local KEYS = {
  letters "abcdefghijklm",
  letters "nopqrstuvwxyz",
  letters "0123456789.,-",
  letters "_'!?:/#@&+=()",
  { "Shift", "Space", "Delete", "Done" },
}
local TYPED = {
  ["key:Space"] = "Space",
  ["key:Backspace"] = "Delete",
  ["key:LeftShift"] = "Shift",
  ["key:RightShift"] = "Shift",
}
local WIDTH, ROW, PADDING, HEADING = 182, 14, 6, 40

---@return number left Of the keys.
---@return number top
---@return number width
---@return number row_height
function TextPrompt:lay_out()
  local screen_width, screen_height = window.size()
  local scale = menu_view.scale(self.actor:get("Menu"))
  local width = math.min(WIDTH * scale, screen_width - 2 * PADDING * scale)
  local top = (screen_height + (HEADING - PADDING - #KEYS * ROW) * scale) // 2
  return (screen_width - width) // 2, top, width, ROW * scale
end

---@param text? string
function TextPrompt:finish(text)
  self:go("hidden")
  self.actor:send("text_entered", { text = text })
  self.actor:send("refresh_page")
end

---@param key string
function TextPrompt:press(key)
  if key == "Done" then return self:finish(self.text) end
  if key == "Shift" then
    self.shifted = not self.shifted
  elseif key == "Delete" then
    self.text = self.text:gsub("[^\128-\191][\128-\191]*$", "")
  elseif #self.text < self.longest then
    local letter = key == "Space" and " " or self.shifted and key:upper() or key
    self.text, self.shifted = self.text .. letter, nil
  end
end

---@param step integer
function TextPrompt:change_row(step)
  local share = (self.column - 0.5) / #KEYS[self.row]
  self.row = (self.row - 1 + step) % #KEYS + 1
  self.column = math.floor(share * #KEYS[self.row]) + 1
end

---@param clicked boolean
function TextPrompt:read_mouse(clicked)
  local x, y = input.mouse()
  if not clicked and x == self.mouse_x and y == self.mouse_y then return end
  self.mouse_x, self.mouse_y = x, y
  local left, top, width, row_height = self:lay_out()
  local row = math.floor((y - top) / row_height) + 1
  if not KEYS[row] or x < left or x >= left + width then return end
  self.row, self.column = row, math.floor((x - left) / width * #KEYS[row]) + 1
  if clicked then self:press(KEYS[row][self.column]) end
end

---@return string? key What was pressed on a real keyboard.
local function typed_key()
  local control = input.control()
  if not (control and control:find("^key:")) then return end
  local label = input.label(control)
  return TYPED[control] or utf8.len(label) == 1 and label:lower() or nil
end

function TextPrompt:read_input()
  if not focus.has(self) then return end
  local typed = typed_key()
  if typed then
    self.row, self.column = #KEYS, #KEYS[#KEYS] -- so that Return is Done
    return self:press(typed)
  end
  local intent = menu_input.read(self.actor:get("Menu"))
  self:read_mouse(intent == "click")
  if intent == "confirm" then
    self:press(KEYS[self.row][self.column])
  elseif intent == "back" then
    self:finish()
  elseif intent == "up" or intent == "down" then
    self:change_row(intent == "up" and -1 or 1)
  elseif intent == "left" or intent == "right" then
    self.column = (self.column - 1 + (intent == "left" and -1 or 1)) % #KEYS[self.row] + 1
  end
end

TextPrompt.states = {
  initial = "hidden",
  hidden = {
    on_ask_text = function(self, event)
      self.title, self.text = event.title or "", event.text or ""
      return "asking"
    end,
  },
  asking = {
    enter = function(self)
      self.row, self.column, self.shifted = 1, 1, nil
      self.mouse_x, self.mouse_y = input.mouse()
      self.actor:get("Menu").covered = true
      focus.take(self)
    end,
    update = function(self) self:read_input() end,
    exit = function(self)
      self.actor:get("Menu").covered = nil
      focus.release(self)
    end,
  },
}

---@param menu Menu
function TextPrompt:draw_keys(menu)
  local left, top, width, row_height = self:lay_out()
  for row, keys in ipairs(KEYS) do
    for column, key in ipairs(keys) do
      local x, y = left + (column - 1) * width // #keys, top + (row - 1) * row_height
      local is_selected = row == self.row and column == self.column
      draw.color(menu.selected_color, 0.25)
      if is_selected then draw.rect(x, y, width // #keys, row_height) end
      draw.color(is_selected and menu.selected_color or menu.color)
      local label = self.shifted and #key == 1 and key:upper() or key
      menu_view.write(menu, label, x + width / #keys / 2, y + row_height / 2, "center")
    end
  end
end

function TextPrompt:draw_ui()
  if self.state ~= "asking" then return end
  local menu = self.actor:get("Menu")
  local scale, left, top, width, row_height = menu_view.scale(menu), self:lay_out()
  menu_view.draw_panel(menu, left - PADDING * scale, top - HEADING * scale,
    width + 2 * PADDING * scale, (HEADING + PADDING) * scale + #KEYS * row_height)
  draw.color(menu.title_color)
  local title = screen.shorten(self.title, width // scale)
  menu_view.write(menu, title, left + width / 2, top - 29 * scale, "center")
  draw.color(menu.border_color, 0.3)
  draw.rect(left, top - 19 * scale, width, row_height)
  draw.color(menu.selected_color)
  local lines = screen.wrap(self.text .. "_", width // scale - PADDING)
  menu_view.write(menu, lines[#lines], left + 3 * scale, top - 12 * scale, "left")
  self:draw_keys(menu)
end
