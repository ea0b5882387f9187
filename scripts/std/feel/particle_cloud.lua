local maths = require "std.lib.maths"

---@class ParticleCloud: Component
---@field burst? Particles.Burst
---@field seed integer
---@field born number
local ParticleCloud = component "ParticleCloud" {
  doc = "Draws one burst for Particles. Each particle's place follows from the burst's age, so a "
    .. "cloud costs nothing in a tick.",
}

---@param burst Particles.Burst
---@param seed integer
function ParticleCloud:begin(burst, seed)
  self.burst, self.seed, self.born = burst, seed, world.time()
  self:after(burst.life, "disperse")
end

function ParticleCloud:disperse()
  self.actor:destroy()
end

---@param burst Particles.Burst
---@param x number
---@param y number
---@param progress number From 0 to 1 through its life.
local function draw_particle(burst, x, y, progress)
  draw.color(burst.color, math.min(3 - progress * 3, 1))
  if burst.image then
    local frames = select(3, draw.image_size(burst.image))
    draw.image(burst.image, x, y, { frame = math.floor(progress * frames) + 1 })
  else
    local size = math.ceil(burst.size * (1 - progress * progress))
    draw.rect(math.floor(x - size / 2), math.floor(y - size / 2), size, size)
  end
end

---@param burst Particles.Burst
---@param x number
---@param y number
---@return boolean
local function may_show(burst, x, y)
  local life = burst.life
  local reach = burst.radius + burst.speed * life + math.abs(burst.gravity) * life * life + 32
  local left, top, right, bottom = camera.view()
  return x + reach > left and x - reach < right and y + reach > top and y - reach < bottom
end

function ParticleCloud:draw()
  local burst, seed, x, y = self.burst, self.seed, self.actor:position()
  if not burst or not may_show(burst, x, y) then return end
  local age, facing = world.time() - self.born, self.actor:facing()
  local fallen = burst.gravity * age * age / 2
  for particle = 0, burst.count * 4 - 4, 4 do
    local progress = age / (burst.life * (1 - maths.noise(seed, particle) * 0.4))
    if progress < 1 then
      local angle = math.rad(burst.angle + (maths.noise(seed, particle + 1) - 0.5) * burst.spread)
      local speed = burst.speed * (1 - maths.noise(seed, particle + 2) * 0.7)
      local start = burst.radius * maths.noise(seed, particle + 3)
      local flown = start + speed * age * (1 - progress / 3)
      local dx, dy = math.cos(angle) * facing, math.sin(angle)
      draw_particle(burst, x + dx * flown, y + dy * flown + fallen, progress)
    end
  end
end
