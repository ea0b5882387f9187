local text_field = require "std.ui.widgets.text_field"
local words = require "std.ui.words"

---@class KeyboardRequest: OpenOptions
---@field title? string
---@field text? string What it starts with.
---@field max_length? integer

---@class KeyboardKeys: Component
---@field answer? fun(text: string?)
---@field shifted? boolean The next letter is a capital.
---@field shows_signs? boolean
local KeyboardKeys = component "KeyboardKeys" {
  doc = "Works the keyboard on the screen, which a `TextField` opens for a pad. A translation of "
    .. "its letters gives a language its own alphabet.",
  requires = { "Interface" },
  props = {
    letters = prop.string {
      default = "abcdefghijklmnopqrstuvwxyz0123456789.-'",
      translated = true,
      doc = "The keys.",
    },
    capitals = prop.string {
      default = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-'",
      translated = true,
      doc = "The keys after Shift.",
    },
    signs = prop.string {
      default = "àáâäåæçèéêëíïñóôöøßúü_,!?:;/#@&+=*%()<>",
      translated = true,
      doc = "The further keys.",
    },
  },
}

---@param name string
---@return Widget
function KeyboardKeys:find(name) return self.actor:get("Interface"):find(name) end

function KeyboardKeys:show_keys()
  local keys = self.shows_signs and self.signs or self.shifted and self.capitals or self.letters
  local items = {}
  for index, letter in ipairs(locale.letters(words.fill(keys))) do
    items[index] = { text = letter, translate = false }
  end
  self:find("keys").items = items
end

---@param request KeyboardRequest
---@param answer fun(text: string?)
function KeyboardKeys:ask(request, answer)
  local field = self:find("text")
  self:find("panel").title = request.title
  field.value, field.max_length = request.text, request.max_length
  self.answer, self.shifted = answer, field.value == ""
  self:show_keys()
  self.actor:get("Interface"):focus("keys")
end

---@param typed string
---@param edit? string
function KeyboardKeys:type(typed, edit)
  local field = self:find("text")
  field.value = text_field.edited(field, typed, edit)
  self.shifted = field.value == ""
  self:show_keys()
end

---@param event { item: Item }
function KeyboardKeys:on_keyboard_key(event) self:type(event.item.text) end

function KeyboardKeys:on_keyboard_space() self:type(" ") end

function KeyboardKeys:on_keyboard_delete() self:type("", "backspace") end

function KeyboardKeys:on_keyboard_shift()
  self.shifted, self.shows_signs = not self.shifted, nil
  self:show_keys()
end

function KeyboardKeys:on_keyboard_signs()
  self.shows_signs = not self.shows_signs
  self:show_keys()
end

---@param event { name: string? } Empty if the player backed out.
function KeyboardKeys:on_ui_closed(event)
  if self.answer then self.answer(event.name and self:find("text").value or nil) end
end
