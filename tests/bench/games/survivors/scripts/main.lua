-- Enemies steer for the middle and away from each other, and bullets wear them down.
local count = require "count"

world.data.made, world.data.hits = 0, 0

local function spawn_enemy()
  local made = world.data.made + 1
  local angle, radius = made * 2.399963, 200 + made * 37 % 600
  world.data.made = made
  world.spawn("Enemy", math.floor(math.cos(angle) * radius), math.floor(math.sin(angle) * radius))
end

local Enemy = component "Enemy" { phase = "ai", vars = { health = 12 } }

function Enemy:post_init()
  self.mover = self.actor:get("Mover")
end

function Enemy:update()
  local x, y = self.actor:position()
  local distance = math.sqrt(x * x + y * y) + 1
  local vx, vy = math.floor(-x / distance * 40), math.floor(-y / distance * 40)
  for _, other in ipairs(physics.overlap_circle(x, y, 10, "enemy")) do
    if other ~= self.actor then
      local other_x, other_y = other:position()
      local dx, dy = x - other_x, y - other_y
      local gap = math.sqrt(dx * dx + dy * dy) + 0.01
      vx, vy = vx + math.floor(dx / gap * 45), vy + math.floor(dy / gap * 45)
    end
  end
  self.mover.vx, self.mover.vy = vx, vy
end

local Bullet = component "Bullet" { props = { vx = 0, vy = 0 }, vars = { age = 0 } }

function Bullet:update(dt)
  local x, y = self.actor:position()
  x, y = x + self.vx * dt, y + self.vy * dt
  self.age = self.age + 1
  if self.age % 100 == 0 then x, y = 0, 0 end
  self.actor:set_position(x, y)
  local hit = physics.overlap_circle(x, y, 3, "enemy")[1]
  if not hit then return end
  local enemy = hit:get("Enemy")
  enemy.health, world.data.hits = enemy.health - 1, world.data.hits + 1
  if enemy.health > 0 then return end
  hit:destroy()
  spawn_enemy()
end

for _ = 1, count do spawn_enemy() end
for i = 1, count // 4 do
  local velocity = { vx = math.cos(i) * 400, vy = math.sin(i) * 400 }
  world.spawn("Bullet", 0, 0, { Bullet = velocity }):get("Bullet").age = i
end
