---@class Harpoon: Ranged
---@field wound? number Seconds spent winding it again. The HUD shows a bar while there are any.
local Harpoon = component "Harpoon" {
  extends = "Ranged",
  doc = "A gun that is seen in its owner's hands as it fires, and must then be wound again.",
}

local HELD_OUT, RECOIL = 10, 3

---@param inner fun(self: Harpoon)
function Harpoon:end_attack(inner)
  inner(self)
  self.wound = 0
end

---@param inner fun(self: Harpoon)
function Harpoon:rearm(inner)
  inner(self)
  self.wound = nil
end

---@param dt number
function Harpoon:update(dt)
  if self.wound then self.wound = self.wound + dt end
end

function Harpoon:draw()
  if not self.attacking then return end
  local x, y = self.actor:position()
  local dx, dy = self:direction()
  local reach = self.winding_up and HELD_OUT or HELD_OUT - RECOIL
  draw.image("armoury/gun", x + dx * reach, y + dy * reach, {
    frame = self.winding_up and 1 or 2,
    angle = math.deg(math.atan(dy, dx)),
    scale_y = dx < 0 and -1 or 1,
  })
end
