local behaviour = require "std.lib.behaviour"
local body = require "std.lib.body"
local combat = require "std.lib.combat"
local steering = require "std.lib.steering"

---@class Chase: Steerer
---@field target? ActorId
local Chase = component "Chase" {
  doc = "Goes after a target from `spotted { target }` until `lost`: on foot, or straight at it if "
    .. "its Mover has no gravity. Sends the poses `run`, `idle` and `jump`.",
  requires = { "Mover" },
  props = {
    speed = prop.number { default = 80, min = 0, doc = "Its speed." },
    distance = prop.number { default = 4, min = 0, doc = "It stops this far from the target." },
    jump_height = prop.number { default = 0, min = 0, doc = "Pixels that it jumps at a wall." },
    stop_at_ledges = prop.boolean {
      default = true,
      doc = "It never runs off an edge that it could not jump back up.",
    },
  },
}

behaviour.install(Chase, "Chase", behaviour.priority.chase)
steering.install(Chase)

-- It does not creep the last pixel.
local CLOSE = 1

function Chase:steer()
  local actor = self.actor
  if not self.target:alive() then return self:on_lost() end
  local dx, dy, distance = actor:direction_to(self.target)
  if not body.floats(actor:get("Mover")) then distance = distance * math.abs(dx) end
  local left = distance - self.distance
  if left > CLOSE then return steering.head(self, dx, dy, left) end
  actor:set_facing(dx)
  steering.stop(self)
end

---@param event { target: ActorId? }
function Chase:on_spotted(event)
  self.target = combat.spotted(self.actor, event)
  if not self.target then return self:on_lost() end
  self:take_control()
  if not self.overruled then self:carry_on() end
end

function Chase:on_lost()
  self.target = nil
  self:cancel("steer")
  steering.give_up(self)
end

function Chase:carry_on()
  if self.target then steering.start(self) end
end
