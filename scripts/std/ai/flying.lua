local behaviour = require "std.lib.behaviour"
local body = require "std.lib.body"
local home = require "std.lib.home"
local maths = require "std.lib.maths"

---@class Flying: Behaviour, Lifter, Homed
---@field mover Mover
---@field age number
local Flying = component "Flying" {
  doc = "Turns its Mover's gravity off, and flies to and fro in a wave. After a chase it returns "
    .. "to its height. Sends the pose `run`, or `idle` if it hovers, and `turned`.",
  requires = { "Mover" },
  phase = "ai",
  props = {
    speed = prop.number { default = 50, min = 0, doc = "Its speed; at 0 it hovers." },
    range = prop.number {
      default = 64,
      min = 0,
      handle = "span",
      doc = "Pixels that it goes to either side of its start; at 0 only walls turn it.",
    },
    bob = prop.number { default = 8, min = 0, doc = "Pixels that the wave rises and falls." },
    period = prop.number { default = 1.5, min = 0.1, doc = "Seconds that a wave takes." },
  },
  vars = { age = 0 },
}

behaviour.install(Flying, "Flying", behaviour.priority.idle)
home.install(Flying)

-- It steers this often, and glides in between.
local INTERVAL = 0.1
local SLOWEST_RETURN = 40

function Flying:post_init()
  self.mover = self.actor:get("Mover")
  body.lift(self)
  home.take(self)
  self:carry_on()
end

function Flying:turn()
  local actor = self.actor
  actor:set_facing(-actor:facing())
  self.mover.vx = actor:facing() * self.speed
  actor:send("turned")
end

function Flying:flap()
  local x, y = self.actor:position()
  local facing = self.actor:facing()
  local room = self.range > 0 and self.range - (x - self.home_x) * facing or math.huge
  if self.speed > 0 and (room <= 0.5 or self.mover.wall_side == facing) then
    self:turn()
  else
    self.mover.vx = facing * math.min(self.speed, math.max(room, 0) / INTERVAL)
  end

  self.age = self.age + INTERVAL
  local rate = 2 * math.pi / self.period
  local goal = self.home_y + math.sin(self.age * rate) * self.bob
  local fastest = math.max(self.speed, SLOWEST_RETURN, self.bob * rate)
  self.mover.vy = maths.clamp((goal - y) / INTERVAL, -fastest, fastest)
  self:set_pose(self.speed > 0 and "run" or "idle")
end

---@param event { nx: number }
function Flying:on_hit_wall(event)
  if not self.overruled and event.nx * self.actor:facing() < 0 then self:turn() end
end

function Flying:step_aside()
  self:cancel("flap")
end

function Flying:carry_on()
  self:every(INTERVAL, "flap")
  self:flap()
end

function Flying:move_in()
  if not self.overruled then self:carry_on() end
end

function Flying:on_destroy()
  if not self.overruled then self.mover.vx, self.mover.vy = 0, 0 end
  body.drop(self)
end
