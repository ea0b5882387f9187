-- Walkers on walled floors: gravity, a look ahead each tick, a turn at the wall, spikes that hurt.
local raycast = physics.raycast

local Walker = component "Walker" { requires = { "Mover" }, vars = { hp = 1000 } }

function Walker:post_init()
  self.mover = self.actor:get("Mover")
  self.direction = self.actor:facing()
end

function Walker:update()
  local x, y = self.actor:position()
  if raycast(x, y, x + self.direction * 20, y) then self.direction = -self.direction end
  self.mover.vx = self.direction * 120
end

local Spike = component "Spike" { requires = { "Trigger" }, props = { damage = 1 } }

function Spike:on_enter(event)
  local walker = event.other:get("Walker")
  walker.hp = walker.hp - self.damage
  world.data.hits = (world.data.hits or 0) + 1
end
