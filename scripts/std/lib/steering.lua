---Moves a behaviour's Mover towards or away from something, on foot or in the air. It decides ten
---times a second and at each wall or ledge, and coasts in between.
local body = require "std.lib.body"

local steering = {}

local INTERVAL = 0.1
-- A little more than a diagonal, so that rounding does not make one flicker between two poses.
local STEEP = 1.05

---@class Steerer: Behaviour
---@field speed number
---@field stop_at_ledges? boolean
---@field jump_height? number
---@field heading? "up"|"down" Seen from above; nil while it goes sideways.
---@field steer fun(self: self) Decides where to go now.

---Has `steer` called from the next tick on, by when the others have stepped aside.
---@param self Steerer
function steering.start(self)
  self:after(0, "steer")
  self:every(INTERVAL, "steer")
end

---Only a world without gravity is seen from above.
---@param self Steerer
---@param heading? "up"|"down"
function steering.set_heading(self, heading)
  if heading ~= self.heading and world.gravity == 0 then self.heading, self.pose = heading, nil end
end

---Sends a new pose and, if it heads up or down, the more exact one.
---@param self Steerer
---@param pose string
function steering.show(self, pose)
  if pose == self.pose then return end
  self:set_pose(pose)
  if self.heading then self.actor:send(pose .. "_" .. self.heading) end
end

---@param self Steerer
function steering.stop(self)
  body.halt(self.actor)
  steering.show(self, "idle")
end

---Whether it could jump back up from the drop ahead.
---@param self Steerer
---@param mover Mover
---@param direction integer
---@return boolean
local function is_shallow(self, mover, direction)
  if (self.jump_height or 0) == 0 then return false end
  local x, y = self.actor:position()
  x = x + direction * (mover.width / 2 + 2)
  return (physics.raycast(x, y, x, y + mover.height / 2 + self.jump_height))
end

---@param self Steerer
---@param mover Mover
---@param direction integer
---@param speed number
local function walk(self, mover, direction, speed)
  local brink = self.stop_at_ledges and mover:ledge_ahead(direction)
  if brink and not is_shallow(self, mover, direction) then return steering.stop(self) end
  mover.senses_ledges = self.stop_at_ledges and not brink or false
  if mover.on_ground and mover:wall_ahead(direction) then
    if (self.jump_height or 0) == 0 then return steering.stop(self) end
    body.throw(mover, self.jump_height)
  end
  mover.vx = direction * speed
  self:set_pose(mover.vy < 0 and "jump" or "run")
end

---Goes one way at the component's speed. A walker heeds only `dx`.
---@param self Steerer
---@param dx number With `dy`, a length of 1.
---@param dy number
---@param most? number Pixels that it may go before it next decides.
function steering.head(self, dx, dy, most)
  local mover = self.actor:get("Mover")
  local speed = most and math.min(self.speed, most / INTERVAL) or self.speed
  self.actor:set_facing(dx)
  if not body.floats(mover) then return walk(self, mover, dx < 0 and -1 or 1, speed) end
  mover.vx, mover.vy = dx * speed, dy * speed
  if dx ~= 0 or dy ~= 0 then
    local is_steep = math.abs(dy) > STEEP * math.abs(dx)
    steering.set_heading(self, is_steep and (dy < 0 and "up" or "down") or nil)
  end
  steering.show(self, "run")
end

---Stops, unless someone else is steering, and hands the actor back.
---@param self Steerer
function steering.give_up(self)
  if self.in_control and not self.overruled then
    self.actor:get("Mover").senses_ledges = false
    steering.stop(self)
  end
  self:release_control()
end

---Gives a behaviour that defines `steer` its `step_aside`, and has it decide again when stopped.
---@param class any
function steering.install(class)
  function class:step_aside()
    self:cancel("steer")
    if self.in_control then self.actor:get("Mover").senses_ledges = false end
  end

  local function decide_again(self, inner, event)
    if self.in_control and not self.overruled then self:steer() end
    return inner(self, event)
  end

  extend(class) {
    on_ledge = decide_again,
    on_hit_wall = decide_again,
    on_destroy = function(self, inner)
      steering.give_up(self)
      return inner(self)
    end,
  }
end

return steering
