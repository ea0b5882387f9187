---@class Swing: Component
local Swing = component "Swing" {
  doc = "Draws a sword, until you have art.",
  requires = { "Melee" },
}

function Swing:on_attack()
  local dx, dy = self.actor:get("Melee"):direction()
  self.angle = math.deg(math.atan(dy, dx)) - 60
  tween.to(self, 0.12, { angle = self.angle + 120 })
end

function Swing:on_attack_ended() self.angle = nil end

function Swing:draw()
  if not self.angle then return end
  draw.translate(self.actor:position())
  draw.rotate(self.angle)
  draw.rect(12, -2, 28, 4)
end
