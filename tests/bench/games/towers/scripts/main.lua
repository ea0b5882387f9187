-- Tower defence: creeps with health bars walk in lanes, and towers fire homing shots at them.
local count = require "count"

local Creep = component "Creep" { props = { speed = 40 }, vars = { hp = 5 } }

function Creep:update(dt)
  local x, y = self.actor:position()
  self.actor:set_position((x + self.speed * dt) % 1280, y)
end

function Creep:on_shot()
  local x, y = self.actor:position()
  tween.to(world.spawn("Figure", x, y), 0.5, { y = y - 20 })
  world.data.hits = world.data.hits + 1
  self.hp = self.hp > 1 and self.hp - 1 or 5
end

function Creep:draw()
  if self.hp == 5 then return end
  local x, y = self.actor:position()
  draw.color("#70e070")
  draw.rect(x - 10, y - 14, self.hp * 4, 2)
end

local Tower = component "Tower" {}

function Tower:init() self:every(0.5, "fire") end

function Tower:fire()
  local target = self.actor:nearest("creep", 120)
  local x, y = self.actor:position()
  if target then world.spawn("Shot", x, y, { Shot = { target = target } }) end
end

local Shot = component "Shot" { props = { target = prop.actor() } }

function Shot:update(dt)
  local dx, dy, distance = self.actor:direction_to(self.target)
  if distance < 6 then
    self.target:send("shot")
    self.actor:destroy()
    return
  end
  local x, y = self.actor:position()
  self.actor:set_position(x + dx * 200 * dt, y + dy * 200 * dt)
end

world.data.hits = 0
for i = 1, count do
  world.spawn("Creep", i * 37 % 1280, 40 + i % 6 * 128, { Creep = { speed = 30 + i % 20 } })
end
for i = 1, count // 5 do world.spawn("Tower", i * 53 % 1280, 104 + i % 5 * 128) end
