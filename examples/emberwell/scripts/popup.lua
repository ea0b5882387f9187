---@class Popup: Component
---@field height number Above where it began.
local Popup = component "Popup" {
  doc = "A word or a number that leaps up, and is gone.",
  props = { text = "", seconds = 0.5, color = prop.color "#fff08a" },
  vars = { height = 12 },
}

function Popup:init()
  tween.to(self, self.seconds, { height = 28 }, { ease = "out", event = "risen" })
end

function Popup:on_risen() self.actor:destroy() end

function Popup:draw()
  local x, y = self.actor:position()
  draw.color(self.color)
  draw.text(tr(self.text), x, y - self.height, { align = "center", outline = "#1a1426" })
end
