local activation = require "std.lib.activation"
local maths = require "std.lib.maths"

local MOST = 100000
local UNLIT_Z = 1000

---@param doc string
---@param default? number
---@param max? number
---@return number
local function amount(doc, default, max)
  return prop.number { default = default or 0, min = 0, max = max, doc = doc }
end

---@class Particles: Switchable
---@field streams? table<integer, ActorId> The clouds of bursts with a rate.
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
        count = prop.integer { default = 10, min = 0, max = MOST, doc = "How many at once." },
        rate = amount("Above 0, so many come in each second, in place of `count`.", 0, MOST),
        duration = amount "Seconds that a `rate` lasts. At 0, until its Particles is switched off.",
        warm = prop.boolean { doc = "A `rate` starts as if it had been going for a while." },
        life = prop.number { default = 0.5, min = 0.01, doc = "Seconds that the longest lasts." },
        life_variation = amount("The part by which others may be shorter.", 0.4, 1),

        x = prop.number { default = 0, doc = "Pixels in front of the actor that they start." },
        y = prop.number { default = 0, doc = "Pixels below it that they start." },
        radius = amount "They start up to this far out.",
        width = amount "They start anywhere in a box so wide.",
        height = amount "They start anywhere in a box so high.",

        speed = amount("The speed of the fastest.", 80),
        speed_variation = amount("The part by which others may be slower.", 0.7, 1),
        angle = prop.number { default = -90, doc = "Degrees below the way it faces; -90 is up." },
        spread = amount("Degrees that they fan.", 360, 360),
        drag = amount("The part of that speed which each has lost as it ends.", 0.67, 1),
        gravity = prop.number { default = 200, doc = "Their pull downwards; negative for smoke." },
        wind = prop.number { default = 0, doc = "Their pull to the right." },
        sway = amount "Pixels that they swing from side to side.",
        spin = amount "Degrees a second that the fastest turns, either way.",
        aligned = prop.boolean { doc = "Their right side points the way that they go." },

        image = prop.image { doc = "Their picture, whose frames play once. Squares, if left out." },
        round = prop.boolean { doc = "Discs in place of squares." },
        size = amount("A square's side, or a disc's width.", 3, 10000),
        size_variation = amount("The part by which others may be smaller.", 0, 1),
        sizes = prop.list {
          of = "number",
          doc = "Up to 16 factors that its size goes through. Without them a square shrinks away.",
        },
        color = prop.color { doc = "Their colour, or their image's tint." },
        colors = prop.list {
          of = "color",
          doc = "Up to 16 that each goes through, times `color`. Without them it fades at the end.",
        },
        blend = prop.enum { "alpha", "add", "multiply", "screen", doc = "`add` suits fire." },
        z = prop.number { default = 0, doc = "Is added to their z, which is 1 above the actor's." },
        glow = prop.boolean { doc = "They shine in the dark, in front of all that is lit." },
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

---@param cloud? ActorId
local function stop_stream(cloud)
  if cloud and cloud:alive() then cloud:get("ParticleCloud"):stop() end
end

---@param index integer
function Particles:throw(index)
  local actor, burst = self.actor, self.bursts[index]
  local x, y = actor:position()
  local facing, render = actor:facing(), actor:get("Render")
  local cloud = world.spawn("ParticleCloud", x + burst.x * facing, y + burst.y)
  cloud:set_facing(facing)
  local look, particles = cloud:get("Render"), cloud:get("ParticleCloud")
  local z = (burst.glow and UNLIT_Z or render and render.z + 1 or look.z) + burst.z
  if z ~= look.z then look.z = z end
  particles:begin(burst, world.tick() * 64 + index + math.floor(x) * 7919 + math.floor(y) * 104729)
  if burst.rate == 0 then return end
  self.streams = self.streams or {}
  stop_stream(self.streams[index])
  self.streams[index] = cloud
  particles:stream_from(actor)
end

function Particles:stop_streams()
  if not self.streams then return end
  for _, cloud in pairs(self.streams) do stop_stream(cloud) end
  self.streams = nil
end

Particles.on_destroy = Particles.stop_streams

---An actor that is carried to another level leaves its clouds behind.
function Particles:on_any_level_loaded()
  for index, cloud in pairs(self.streams or {}) do
    local burst = self.bursts[index]
    if burst and burst.duration == 0 and not cloud:alive() then self:throw(index) end
  end
end

function Particles:emit()
  for index, burst in ipairs(self.bursts) do
    if #burst.on == 0 then self:throw(index) end
  end
end

function Particles:refresh()
  self:cancel("emit")
  self:stop_streams()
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
