local focus = require "std.lib.focus"

---@class PauseButton: Component
local PauseButton = component "PauseButton" {
  doc = "Opens its Pages at an action, or when the window loses focus, unless other Pages are "
    .. "open, as on a title screen.",
  requires = { "Menu", "Pages" },
  phase = "input",
  props = {
    action = prop.string { default = "pause", doc = "The action that opens and closes it." },
    when_away = prop.boolean { default = true, doc = "It opens when the window loses focus." },
  },
}

---@return boolean
local function any_pages_open()
  for _, actor in ipairs(world.with("Pages")) do
    if actor:get("Menu").active then return true end
  end
  return false
end

function PauseButton:update()
  local pressed = input.pressed(self.action)
  if not pressed and not (self.when_away and input.focus_lost()) then return end
  local menu, pages = self.actor:get("Menu"), self.actor:get("Pages")
  if menu.active then
    -- A player may have put `pause` on a control that also works the menu.
    local closes = pressed and focus.has(menu) and not menu:is_pressed()
    if closes then self.actor:send("deactivate") end
  elseif not any_pages_open() and not (pressed and focus.uses_press()) then
    pages:begin()
    self.actor:send("activate")
  end
end

function PauseButton:on_pages_left() self.actor:send("deactivate") end
