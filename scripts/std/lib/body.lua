---Moves and measures an actor, whether it has a Mover or a rigid body.
local body = {}

---The length of a tick, in seconds.
body.TICK = 1 / 60

---The same in seconds of play, which follow `world.time_scale`.
---@return number
function body.step()
  return world.time_scale > 0 and body.TICK * world.time_scale or body.TICK
end

---A delay after which physics has seen an actor where it was put.
---@return number
function body.settling_time()
  return 2 * math.max(body.step(), body.TICK)
end

---@param actor ActorId
---@return Mover|Physics|nil
function body.of(actor)
  return actor:get("Mover") or actor:get("Physics")
end

---Gives the actor a weightless Mover if it has no body, since only a body can be hit.
---@param actor ActorId
---@return Mover|Physics
function body.ensure(actor)
  return body.of(actor) or actor:add("Mover", { gravity_scale = 0 })
end

---@param actor ActorId
---@return number width
---@return number height
function body.size(actor)
  local own = body.of(actor)
  if not own then return 0, 0 end
  return own.width, own.height
end

---The space between two actors' boxes along each axis; negative where they overlap.
---@param actor ActorId
---@param other ActorId
---@return number across
---@return number down
function body.gaps(actor, other)
  local x, y = actor:position()
  local other_x, other_y = other:position()
  local width, height = body.size(actor)
  local other_width, other_height = body.size(other)
  local across = math.abs(other_x - x) - (width + other_width) / 2
  local down = math.abs(other_y - y) - (height + other_height) / 2
  return across, down
end

---The space between two actors' boxes; 0 if they touch.
---@param actor ActorId
---@param other ActorId
---@return number
function body.gap(actor, other)
  return math.max(0, body.gaps(actor, other))
end

---@class Lifter: Component
---@field weight? number The `gravity_scale` that its actor had.

---Turns the actor's gravity off, until `body.drop`.
---@param self Lifter
function body.lift(self)
  local own = body.ensure(self.actor)
  self.weight, own.gravity_scale = own.gravity_scale, 0
end

---Gives back the gravity that `body.lift` took, as the component is removed.
---@param self Lifter
function body.drop(self)
  local own = body.of(self.actor)
  if own and own.gravity_scale == 0 then own.gravity_scale = self.weight or 0 end
end

---@param own Mover|Physics
---@return number pull In pixels a second squared.
function body.gravity(own)
  return world.gravity * own.gravity_scale
end

---Whether nothing pulls it down: a flyer, or anyone in a top-down level.
---@param own Mover|Physics
---@return boolean
function body.floats(own)
  return body.gravity(own) == 0
end

---Whether an actor floats. One without a body does so only in a level without gravity.
---@param actor ActorId
---@return boolean
function body.is_weightless(actor)
  local own = body.of(actor)
  return (own and body.gravity(own) or world.gravity) == 0
end

---Stops it, but lets it go on falling.
---@param actor ActorId
function body.halt(actor)
  local own = body.of(actor)
  if not own then return end
  own.vx = 0
  if body.floats(own) then own.vy = 0 end
end

---Sends it up just fast enough to rise `height` pixels.
---@param own Mover|Physics
---@param height number
function body.throw(own, height)
  local gravity = math.max(body.gravity(own), 0)
  -- Gravity acts before each step, which costs half a tick's pull.
  own.vy = -math.sqrt(2 * gravity * height) - gravity * body.step() / 2
end

---Knocks a character away from whatever hurt it, with a hop if it has weight.
---@param mover Mover
---@param event Hurt
---@param speed number
function body.knock_back(mover, event, speed)
  local actor = mover.actor
  speed = speed * (event.knockback or 1)
  local dx, dy = event.dx, event.dy or 0
  if not dx and event.source then dx, dy = event.source:direction_to(actor) end
  if not dx or (dx == 0 and dy == 0) then dx, dy = -actor:facing(), 0 end
  if body.floats(mover) then
    mover.vx, mover.vy = dx * speed, dy * speed
  elseif speed > 0 then
    mover.vx = dx < 0 and -speed or speed
    mover.vy = -speed
  else
    mover.vx = 0
  end
end

return body
