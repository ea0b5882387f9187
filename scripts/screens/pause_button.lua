---@class PauseButton: Component
local PauseButton = component "PauseButton" {
  doc = "Opens its Menu at `pause` or when the window loses focus, while there is a player.",
  requires = { "Menu", "Pages" },
  phase = "input",
}

---@return boolean
local function works_menu()
  return input.pressed("confirm") or input.pressed("menu_up") or input.pressed("menu_down")
end

function PauseButton:update()
  local pressed = input.pressed("pause")
  if not pressed and not input.focus_lost() then return end
  local pages = self.actor:get("Pages")
  if self.actor:get("Menu").active then
    -- A player may have put `pause` on a control that also works the menu.
    if pressed and #pages.trail == 1 and not works_menu() then self.actor:send("deactivate") end
  elseif world.first("player") then
    pages:begin()
    self.actor:send("activate")
  end
end

function PauseButton:on_pages_left() self.actor:send("deactivate") end
