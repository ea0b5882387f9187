---@class PauseButton: Component
local PauseButton = component "PauseButton" {
  doc = "Opens and closes its Menu at the action `pause`, while there is a player.",
  requires = { "Menu", "Pages" },
  phase = "input",
}

function PauseButton:update()
  if not input.pressed("pause") then return end
  local pages = self.actor:get("Pages")
  if self.actor:get("Menu").active then
    if #pages.trail == 1 then self.actor:send("deactivate") end
  elseif world.first("player") then
    pages:begin()
    self.actor:send("activate")
  end
end

function PauseButton:on_pages_left() self.actor:send("deactivate") end
