local activation = require "std.lib.activation"
local behaviour = require "std.lib.behaviour"
local body = require "std.lib.body"
local home = require "std.lib.home"
local maths = require "std.lib.maths"

---@class Kinematic: Behaviour, Switchable, Lifter, Homed
---@field goal integer The point that it is bound for; the start is 0 if the path leaves it out.
---@field step integer 1 along the path, -1 back.
---@field riders integer
---@field ridden? boolean Someone has stood on it.
---@field finished? boolean
---@field pausing? boolean Nothing sets it going until its pause is over.
---@field solids? string[] What its Mover collided with before.
---@field body_kind? string What its rigid body was before.
local Kinematic = component "Kinematic" {
  doc = "Rides a path, through anything in its way. With a solid or one-way Mover it is a moving "
    .. "platform. Sends `arrived { index }` at each point.",
  props = {
    path = prop.path { doc = "Points to visit, as offsets from where it starts." },
    speed = prop.number { default = 60, min = 0, doc = "Its speed." },
    mode = prop.enum { "ping_pong", "loop", "once", doc = "What it does at the path's end." },
    pause = prop.number { default = 0, min = 0, doc = "Seconds that it waits at each point." },
    from_start = prop.boolean {
      default = true,
      doc = "Where it starts is the path's first point. Turn it off to start partway along.",
    },
    ride = prop.enum {
      "ignore",
      "start",
      "hold",
      "stop",
      doc = "A player standing on it starts it for good, holds it in motion, or stops it.",
    },
    returns = prop.boolean {
      default = true,
      doc = "If a rider sets it off on its one trip, it is back at its start when they respawn.",
    },
    face = prop.boolean { default = true, doc = "It faces the way it goes, unless it is solid." },
    active = activation.prop "It moves",
  },
  vars = { goal = 1, step = 1, riders = 0 },
}

behaviour.install(Kinematic, "Kinematic", behaviour.priority.idle)
activation.install(Kinematic)
home.install(Kinematic)

-- Nearer than this to a point is at it.
local CLOSE = 0.01
local ORIGIN = { x = 0, y = 0 }

function Kinematic:post_init()
  home.take(self)
  local own = body.ensure(self.actor)
  if self.actor:has("Physics") then
    self.body_kind, own.body = own.body, "kinematic"
  else
    self.solids, own.collides_with = own.collides_with, { "none" }
  end
  body.lift(self)
  self:refresh()
end

---@return integer
function Kinematic:first_index()
  local first = self.path[1]
  return self.from_start and (first.x ~= 0 or first.y ~= 0) and 0 or 1
end

---@return boolean
function Kinematic:may_move()
  if not self.active or self.finished or self.speed == 0 or #self.path == 0 then return false end
  if self.ride == "start" then return self.ridden == true end
  if self.ride == "hold" then return self.riders > 0 end
  return self.ride == "ignore" or self.riders == 0
end

---@return number dx
---@return number dy
---@return number distance
function Kinematic:way_to_goal()
  self.goal = maths.clamp(self.goal, self:first_index(), #self.path)
  local point = self.path[self.goal] or ORIGIN
  local x, y = self.actor:position()
  return maths.direction(self.home_x + point.x - x, self.home_y + point.y - y)
end

function Kinematic:choose_next()
  local first, last = self:first_index(), #self.path
  local next_goal = self.goal + self.step
  if next_goal >= first and next_goal <= last then
    self.goal = next_goal
  elseif self.mode == "once" then
    self.finished = true
  elseif self.mode == "loop" then
    self.goal, self.step = first, 1
  else
    self.step = -self.step
    self.goal = self.goal + self.step
  end
end

---Sets the velocity that ends on the goal after a whole number of ticks, and sleeps until then.
function Kinematic:refresh()
  if self.overruled or self.pausing then return end
  self:cancel()
  local own = body.ensure(self.actor)
  own.vx, own.vy = 0, 0
  if not self:may_move() then return self:set_pose("idle") end
  local dx, dy, distance = self:way_to_goal()
  local ticks = math.max(math.ceil(distance / self.speed / body.TICK - CLOSE), 1)
  local speed = distance / (ticks * body.TICK)
  own.vx, own.vy = dx * speed, dy * speed
  local platform = self.actor:has("Physics") or own.solid or own.one_way
  if self.face and not platform and math.abs(dx) > CLOSE then self.actor:set_facing(dx) end
  self:set_pose("run")
  self:after((ticks - 0.5) * body.TICK, "arrive")
end

---While time is scaled, the timer may be up to a tick early or late.
function Kinematic:arrive()
  local dx, dy, distance = self:way_to_goal()
  local slack = world.time_scale == 1 and 0 or self.speed * math.max(body.step(), body.TICK)
  if distance > CLOSE + slack then return self:refresh() end
  self.actor:send("arrived", { index = self.goal })
  self:choose_next()
  if distance > CLOSE and (self.finished or self.pause > 0) then
    local x, y = self.actor:position()
    self.actor:set_position(x + dx * distance, y + dy * distance)
  end
  if self.pause == 0 or self.finished then return self:refresh() end
  self:stand_for("pause")
end

---@param delay number|string
function Kinematic:stand_for(delay)
  self:cancel()
  self.pausing = true
  body.halt(self.actor)
  self:set_pose("idle")
  self:after(delay, "end_pause")
end

function Kinematic:end_pause()
  self.pausing = nil
  if self.riders > 0 then self.ridden = true end
  self:refresh()
end

---It waits until physics has told it who is still on it.
function Kinematic:start_again()
  self.goal, self.step, self.finished, self.ridden = 1, 1, nil, nil
  if not self.overruled then self:stand_for(body.settling_time()) end
end

function Kinematic:move_in()
  local x, y = self.actor:position()
  if x == self.home_x and y == self.home_y then return self:start_again() end
  self:refresh()
end

---@param player ActorId
---@return boolean
function Kinematic:carries_other_than(player)
  for _, other in ipairs(world.tagged("player")) do
    local mover = other:get("Mover")
    if other ~= player and mover and mover.ground == self.actor then return true end
  end
  return false
end

---A lift that has left for good would make the level unwinnable.
---@param player? ActorId
function Kinematic:on_any_respawned(_, player)
  local has_left = self.ridden and self.mode == "once" and self.ride ~= "stop"
  if not (self.returns and has_left) then return end
  if not (player and player:has_tag("player")) or self:carries_other_than(player) then return end
  self.actor:set_position(self.home_x, self.home_y)
  self:start_again()
end

---@param event { other: ActorId }
function Kinematic:on_stepped_on(event)
  if self.ride == "ignore" or not event.other:has_tag("player") then return end
  self.riders, self.ridden = self.riders + 1, true
  self:refresh()
end

---@param event { other: ActorId }
function Kinematic:on_stepped_off(event)
  if self.riders == 0 or not event.other:has_tag("player") then return end
  self.riders = self.riders - 1
  self:refresh()
end

function Kinematic:step_aside()
  self:cancel()
  self.pausing = nil
end

Kinematic.carry_on = Kinematic.refresh

function Kinematic:on_destroy()
  if not self.overruled then body.halt(self.actor) end
  local mover, rigid = self.actor:get("Mover"), self.actor:get("Physics")
  if mover and self.solids then mover.collides_with = self.solids end
  if rigid and self.body_kind then rigid.body = self.body_kind end
  body.drop(self)
end
