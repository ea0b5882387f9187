-- Steers towards another actor.
local Follow = component "Follow" { props = { speed = 60, target = prop.actor() } }

function Follow:update(dt)
  local x, y = self.actor:position()
  local target_x, target_y = self.target:position()
  local dx, dy = target_x - x, target_y - y
  local distance = math.sqrt(dx * dx + dy * dy)
  if distance > 8 then
    local step = self.speed * dt / distance
    self.actor:set_position(x + dx * step, y + dy * step)
  end
end
