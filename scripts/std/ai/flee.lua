local behaviour = require "std.lib.behaviour"
local combat = require "std.lib.combat"
local steering = require "std.lib.steering"

---@class Flee: Steerer
---@field threat? ActorId
---@field share number Of its health that is left.
local Flee = component "Flee" {
  doc = "Runs from a target that is too close, from `spotted { target }` until `lost`. Beside "
    .. "Chase, it makes a coward or an archer who keeps their distance. Sends `run` and `idle`.",
  requires = { "Mover" },
  props = {
    speed = prop.number { default = 90, min = 0, doc = "Its speed." },
    distance = prop.number {
      default = 160,
      min = 0,
      handle = "radius",
      doc = "It runs until it is this far away.",
    },
    below = prop.number {
      default = 1,
      min = 0,
      max = 1,
      doc = "It flees only with this share of its health, or less.",
    },
    stop_at_ledges = prop.boolean { default = true, doc = "It never runs off an edge." },
  },
  vars = { share = 1 },
}

behaviour.install(Flee, "Flee", behaviour.priority.flee)
steering.install(Flee)

-- It starts to run a little inside its distance, so that it does not dither at the edge.
local MARGIN = 0.85

function Flee:steer()
  if not self.threat:alive() then return self:on_lost() end
  local dx, dy, distance = self.threat:direction_to(self.actor)
  local too_close = distance < self.distance * (self.in_control and 1 or MARGIN)
  -- The wounded stay away, where an archer hands back to its other behaviours.
  if not too_close and self.below == 1 then return steering.give_up(self) end
  if not self.in_control then
    self:take_control()
    return steering.start(self)
  end
  if too_close then return steering.head(self, dx, dy) end
  steering.stop(self)
end

function Flee:carry_on()
  if not self.threat or self.share > self.below then
    self:cancel("steer")
    steering.give_up(self)
  elseif not self.overruled then
    steering.start(self)
  end
end

Flee.on_changed = Flee.carry_on

---@param event { target: ActorId? }
function Flee:on_spotted(event)
  self.threat = combat.spotted(self.actor, event)
  self:carry_on()
end

function Flee:on_lost()
  self.threat = nil
  self:carry_on()
end

---@param event { current: number?, max: number? }
function Flee:on_hurt(event)
  self.share = event.max and event.current / event.max or 1
  self:carry_on()
end

Flee.on_healed = Flee.on_hurt
