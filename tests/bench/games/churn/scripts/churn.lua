-- Bullets that live 60 ticks: a sixtieth of them is replaced each tick, among 100 targets.
local count = require "count"

local Gun = component "Gun" { vars = { fired = 0 } }

function Gun.post_init()
  world.data.hits = 0
  for i = 0, 99 do world.spawn("Target", 200 + i % 10 * 400, 200 + i // 10 * 400) end
end

function Gun:update()
  for fired = self.fired + 1, self.fired + count // 60 do
    local mover = world.spawn("Bullet", fired * 37 % 4000, fired * 91 % 3989):get("Mover")
    mover.vx, mover.vy = math.cos(fired) * 300, math.sin(fired) * 300
  end
  self.fired = self.fired + count // 60
end

local Bullet = component "Bullet" { requires = { "Trigger" } }

function Bullet:init() self:after(59 / 60, "expire") end
function Bullet:expire() self.actor:destroy() end
function Bullet.on_enter() world.data.hits = world.data.hits + 1 end
