---@class __Name__Visits: Component
---@field level? string The last level that had a visit.
local __Name__Visits = component "__Name__Visits" {
  doc = "Drops one enemy ahead of the player in each level.",
  props = { enemy = prop.prototype(), distance = 120 },
}

function __Name__Visits:init()
  self:every(0.5, "visit")
end

function __Name__Visits:visit()
  local player = world.first("player")
  if not player or self.level == world.level() then return end
  self.level = world.level()
  local x, y = player:position()
  world.spawn(self.enemy, x + self.distance * player:facing(), y - 16)
end
