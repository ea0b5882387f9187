-- Walks in a wave, and jumps at whatever it meets.
local Wander = component "Wander" { vars = { phase = 0.0 } }

function Wander:update()
  self.phase = self.phase + math.random() / 10
  self.actor:get("Mover").vx = 120 * math.sin(self.phase) + (input.down("right") and 40 or 0)
end

function Wander:on_enter()
  local mover = self.actor:get("Mover")
  if mover.on_ground then mover.vy = -300 end
end
