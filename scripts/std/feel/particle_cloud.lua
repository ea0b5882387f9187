local TICK = 1 / 60
local POINT = 4 -- numbers in a point of the trail: the cloud's age, x, y and facing

---@class ParticleCloud: Component, Cloud
---@field burst? Particles.Burst
---@field born number
---@field source? ActorId
local ParticleCloud = component "ParticleCloud" {
  doc = "Draws one burst for Particles. Each particle's place follows from the burst's age, so "
    .. "particles cost nothing in a tick.",
}

---@param burst Particles.Burst
---@param seed integer
function ParticleCloud:begin(burst, seed)
  self.burst, self.seed, self.born = burst, seed, world.time()
  self:after(burst.life, "disperse")
end

---For a burst with a rate: it goes on, from wherever `source` is, until `stop`.
---@param source ActorId
function ParticleCloud:stream_from(source)
  local burst, x, y = assert(self.burst), self.actor:position()
  self.source, self.trail = source, { 0, x, y, self.actor:facing() }
  if burst.warm then self.born = self.born - burst.life end
  self:cancel("disperse")
  self:every(TICK, "follow")
  if burst.duration > 0 then self:after(burst.duration, "stop") end
end

---@param trail number[]
---@param age number
---@param x number
---@param y number
---@param facing number
local function add_point(trail, age, x, y, facing)
  local last = #trail
  trail[last + 1], trail[last + 2], trail[last + 3], trail[last + 4] = age, x, y, facing
end

---Notes where the source was after the last tick, if it has moved.
function ParticleCloud:follow()
  local burst, trail, source = assert(self.burst), assert(self.trail), assert(self.source)
  if not source:alive() then return self:stop() end
  local facing, x, y = source:facing(), source:position()
  x, y = x + burst.x * facing, y + burst.y
  local last_age, last_x, last_y, last_facing = table.unpack(trail, #trail - POINT + 1)
  if x == last_x and y == last_y and facing == last_facing then return end

  local age = world.time() - self.born - TICK
  local had_rested = age - last_age > TICK * 1.5
  if had_rested then add_point(trail, age - TICK, last_x, last_y, last_facing) end
  add_point(trail, age, x, y, facing)
  while trail[POINT + 1] < age - burst.life do
    table.move(trail, POINT + 1, #trail + POINT, 1)
  end
end

function ParticleCloud:stop()
  if self.stopped then return end
  self.stopped = world.time() - self.born
  self:cancel()
  self:after(assert(self.burst).life, "disperse")
end

function ParticleCloud:disperse()
  self.actor:destroy()
end

function ParticleCloud:draw()
  if self.burst then draw.particles(self.burst, self) end
end
