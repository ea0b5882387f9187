---@class __Name__Visits: Component
local __Name__Visits = component "__Name__Visits" {
  doc = "Drops one enemy ahead of the player in each level.",
  props = { enemy = prop.prototype(), distance = 120 },
}

function __Name__Visits:on_any_level_loaded()
  local player = world.first("player")
  if not player then return end
  local x, y = player:position()
  world.spawn(self.enemy, x + self.distance * player:facing(), y - 16)
end
