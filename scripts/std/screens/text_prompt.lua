local ui = require "std.lib.ui"

---@class TextPrompt: Component
local TextPrompt = component "TextPrompt" {
  doc = "At `ask_text { title, text }`, shows a keyboard in place of its Menu, for keys, a gamepad "
    .. "or the mouse. Sends `text_entered { text }`, which has no text if the player backs out.",
  requires = { "Menu" },
  props = { longest = prop.integer { default = 64, min = 1, doc = "The most letters to take." } },
}

---@param event { title: string?, text: string? }
function TextPrompt:on_ask_text(event)
  local menu = self.actor:get("Menu")
  local request = { title = event.title, text = event.text, max_length = self.longest }
  request.opener, request.player = menu, menu.player
  ui.keyboard(request, function(text)
    self.actor:send("text_entered", { text = text })
    self.actor:send("refresh_page")
  end)
end
