local activation = require "std.lib.activation"
local maths = require "std.lib.maths"

---@class Particles: Switchable
local Particles = component "Particles" {
  doc = "Throws bursts of particles at its actor's events. They outlive the actor.",
  props = {
    bursts = prop.list {
      element = "Burst",
      doc = "What it throws.",
      of = {
        on = prop.list {
          of = "string",
          doc = "The events. With none: at the start and each `interval`.",
        },
        count = prop.integer { default = 10, min = 0, max = 1000, doc = "How many particles." },
        color = prop.color { doc = "Their colour, or their image's tint." },
        image = prop.image { doc = "Their picture, whose frames play once. Squares, if left out." },
        speed = prop.number { default = 80, min = 0, doc = "The speed of the fastest." },
        life = prop.number { default = 0.5, min = 0.01, doc = "Seconds that the longest lasts." },
        size = prop.number { default = 3, min = 0, doc = "A square's side at first." },
        gravity = prop.number { default = 200, doc = "Their pull downwards; negative for smoke." },
        angle = prop.number { default = -90, doc = "Degrees below the way it faces; -90 is up." },
        spread = prop.number { default = 360, min = 0, max = 360, doc = "Degrees that they fan." },
        radius = prop.number { default = 0, min = 0, doc = "They start up to this far out." },
        x = prop.number { default = 0, doc = "Pixels in front of the actor that they start." },
        y = prop.number { default = 0, doc = "Pixels below it that they start." },
      },
    },
    interval = prop.number {
      default = 0,
      min = 0,
      doc = "Seconds between the bursts that name no event; at 0 they go once.",
    },
    active = activation.prop "It throws the bursts that name no event",
  },
}

activation.install(Particles)

---@param index integer
function Particles:throw(index)
  local actor, burst = self.actor, self.bursts[index]
  local x, y = actor:position()
  local facing, render = actor:facing(), actor:get("Render")
  local cloud = world.spawn("ParticleCloud", x + burst.x * facing, y + burst.y)
  cloud:set_facing(facing)
  if render then cloud:get("Render").z = render.z + 1 end
  cloud:get("ParticleCloud"):begin(burst, world.tick() * 64 + index + math.floor(x) * 7919)
end

function Particles:emit()
  for index, burst in ipairs(self.bursts) do
    if #burst.on == 0 then self:throw(index) end
  end
end

function Particles:refresh()
  self:cancel("emit")
  if not self.active then return end
  self:emit()
  if self.interval > 0 then self:every("interval", "emit") end
end

Particles.post_init = Particles.refresh

---@param name string
function Particles:on_event(name)
  for index, burst in ipairs(self.bursts) do
    if maths.contains(burst.on, name) then self:throw(index) end
  end
end
