---Moves a behaviour's Mover towards or away from something, on foot or in the air.
local body = require "std.lib.body"

local steering = {}

---@class Steerer: Behaviour
---@field speed number
---@field stop_at_ledges? boolean
---@field jump_height? number

---@param self Steerer
function steering.stop(self)
  body.halt(self.actor)
  self:set_pose("idle")
end

---Whether there is a drop ahead that it could not jump back up.
---@param self Steerer
---@param mover Mover
---@param direction integer
---@return boolean
local function at_brink(self, mover, direction)
  local stride = 1 + self.speed * body.TICK
  if not mover:ledge_ahead(direction, stride) then return false end
  if (self.jump_height or 0) == 0 then return true end
  local x, y = self.actor:position()
  x = x + direction * (mover.width / 2 + stride)
  return not physics.raycast(x, y, x, y + mover.height / 2 + self.jump_height)
end

---@param self Steerer
---@param mover Mover
---@param direction integer
local function walk(self, mover, direction)
  local blocked = self.stop_at_ledges and at_brink(self, mover, direction)
  if not blocked and mover.on_ground and mover:wall_ahead(direction) then
    blocked = (self.jump_height or 0) == 0
    if not blocked then body.throw(mover, self.jump_height) end
  end
  if blocked then return steering.stop(self) end
  mover.vx = direction * self.speed
  self:set_pose(mover.vy < 0 and "jump" or "run")
end

---Goes one way at the component's speed. A walker heeds only `dx`.
---@param self Steerer
---@param dx number With `dy`, a length of 1.
---@param dy number
function steering.head(self, dx, dy)
  local mover = self.actor:get("Mover")
  self.actor:set_facing(dx)
  if not body.floats(mover) then return walk(self, mover, dx < 0 and -1 or 1) end
  mover.vx, mover.vy = dx * self.speed, dy * self.speed
  self:set_pose("run")
end

---Stops, unless someone else is steering, and hands the actor back.
---@param self Steerer
function steering.give_up(self)
  if self.in_control and not self.overruled then steering.stop(self) end
  self:release_control()
end

return steering
