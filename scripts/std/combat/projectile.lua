local body = require "std.lib.body"
local combat = require "std.lib.combat"
local ending = require "std.lib.ending"
local maths = require "std.lib.maths"

---@class Launch
---@field dx number The way to go, with a length of 1.
---@field dy number
---@field turn? number Degrees to stray from that way.
---@field source? ActorId Who fired it, and is never hit by it.
---@field target? ActorId What an arc lands on, and a homing shot follows.
---@field team? string
---@field strength? number Multiplies the damage.

---@class Projectile: Harmful, Ending
---@field mover Mover
---@field source? ActorId
---@field target? ActorId
---@field team? string
---@field strength? number
---@field heading_x number The way it was last seen going, since a wall zeroes its velocity.
---@field heading_y number
---@field pierced? integer
---@field spent? boolean
local Projectile = component "Projectile" {
  doc = "Flies the way it faces, or as `launch { dx, dy, source, target, team }` says, and damages "
    .. "what it meets. Sends `hit { other }`, and `impact` or `expired` as it ends.",
  requires = { "Mover", "Trigger" },
  props = combat.props {
    motion = prop.enum {
      "straight",
      "arc",
      "homing",
      doc = "An arc falls, and is lobbed to land on its target. Homing steers for its target, or "
        .. "the nearest actor tagged `player` (`enemy` for the player's shots).",
    },
    speed = prop.number { default = 300, min = 1, doc = "Its speed." },
    lob = prop.number {
      default = 35,
      doc = "Degrees upwards that an arc without a target starts.",
    },
    turn_rate = prop.number { default = 180, min = 0, doc = "Degrees a second that homing turns." },
    pierce = prop.integer { default = 0, min = 0, doc = "Victims that it passes through." },
    rotate = prop.boolean { default = false, doc = "Turns the picture to point along its way." },
    stop_at_walls = prop.boolean { default = true, doc = "A wall or floor ends it." },
    lifetime = prop.number { default = 5, min = 0, doc = "Seconds until it is gone, hit or miss." },
  },
}

ending.install(Projectile)

-- A lob at something close still rises a little.
local SHORTEST_LOB = 0.4

-- Sending copies it, so one serves every shot.
---@type Damage
local blow = {}

---@param vx number
---@param vy number
function Projectile:point(vx, vy)
  local dx, dy = maths.direction(vx, vy)
  self.heading_x, self.heading_y = dx, dy
  self.actor:set_facing(dx)
  if self.rotate then
    local facing = self.actor:facing()
    self.actor:get("Position").angle = math.deg(math.atan(dy * facing, dx * facing))
  end
end

---@param dx number
---@param dy number
---@return number vx
---@return number vy
function Projectile:first_velocity(dx, dy)
  if self.motion ~= "arc" then return dx * self.speed, dy * self.speed end
  if not (self.target and self.target:alive()) then
    local lob = math.abs(dy) < 0.01 and self.lob or 0
    return maths.rotate(dx * self.speed, dy * self.speed, dx < 0 and lob or -lob)
  end
  local to_x, to_y, distance = self.actor:direction_to(self.target)
  local seconds = math.max(distance / self.speed, SHORTEST_LOB)
  local drop = body.gravity(self.mover) * (seconds + body.TICK) / 2
  return to_x * distance / seconds, to_y * distance / seconds - drop
end

---@param vx number
---@param vy number
function Projectile:fly(vx, vy)
  self.mover.vx, self.mover.vy = vx, vy
  self:point(vx, vy)
end

function Projectile:post_init()
  local mover = self.actor:get("Mover")
  self.mover = mover
  if self.motion ~= "arc" then mover.gravity_scale = 0 end
  if self.stop_at_walls then mover.slides = false end
  if mover.vx == 0 and mover.vy == 0 then
    self:fly(self:first_velocity(self.actor:facing(), 0))
  else
    self:point(mover.vx, mover.vy)
  end
  self:after("lifetime", "expire")
end

---Between a solid shooter and a shut door there is no room to start, and it would be squeezed out
---on the door's far side.
---@param source ActorId
function Projectile:check_room(source)
  local shooter, mover = source:get("Mover"), self.mover
  if not (shooter and shooter.solid) then return end
  local x, y = self.actor:position()
  local ahead_x, ahead_y = self.heading_x * mover.width / 2, self.heading_y * mover.height / 2
  local hit, _, _, other = physics.raycast(x, y, x + ahead_x, y + ahead_y)
  if not hit or not other or other == source then return end
  local wall, layers = body.of(other), mover.collides_with
  if wall and (maths.contains(layers, "all") or maths.contains(layers, wall.layer)) then
    self:on_hit_wall { other = other }
  end
end

---@param event Launch
function Projectile:on_launch(event)
  self.source, self.target = event.source, event.target
  self.team, self.strength = event.team, event.strength
  local vx, vy = self:first_velocity(event.dx or self.actor:facing(), event.dy or 0)
  self:fly(maths.rotate(vx, vy, event.turn or 0))
  if event.source then self:check_room(event.source) end
end

---@param dt number
function Projectile:home(dt)
  if not self.target or combat.is_dead(self.target) then
    self.target = self.actor:nearest(combat.foe_tag(self.team))
    if not self.target then return end
  end
  local dx, dy = self.heading_x, self.heading_y
  local to_x, to_y = self.actor:direction_to(self.target)
  local off_course = math.deg(math.atan(dx * to_y - dy * to_x, dx * to_x + dy * to_y))
  local most = self.turn_rate * dt
  self:fly(maths.rotate(dx * self.speed, dy * self.speed, maths.clamp(off_course, -most, most)))
end

Projectile.states = {
  initial = "coasting",
  coasting = {
    enter = function(self)
      if self.motion == "homing" then return "homing" end
      if self.motion == "arc" and self.rotate then return "tumbling" end
    end,
  },
  homing = { update = Projectile.home },
  tumbling = { update = function(self) self:point(self.mover.vx, self.mover.vy) end },
}

---@param other ActorId
---@return boolean landed
function Projectile:strike(other)
  local fellow_shot = other:has("Projectile") and not combat.is_target(other, self.team)
  if other == self.source or fellow_shot then return false end
  local actor, knockback = self.actor, self.knockback
  blow.amount, blow.source = self.damage * (self.strength or 1), self.source or actor
  blow.kind, blow.team, blow.knockback = self.kind, self.team, knockback ~= 1 and knockback or nil
  blow.dx, blow.dy = self.heading_x, self.heading_y
  return combat.strike(actor, other, blow)
end

function Projectile:burst()
  self.spent = true
  self.actor:send("impact")
  self:finish()
end

---@param event { other: ActorId }
function Projectile:on_enter(event)
  if self.spent or not self:strike(event.other) then return end
  self.pierced = (self.pierced or 0) + 1
  if self.pierced > self.pierce then self:burst() end
end

---Goes to the back of the queue, behind the `enter` of whoever it met on its way to the wall.
---@param event { other: ActorId? }
function Projectile:on_hit_wall(event)
  if self.stop_at_walls then self.actor:send("shot_stopped", { other = event.other }) end
end

---@param event { other: ActorId? }
function Projectile:on_shot_stopped(event)
  if self.spent then return end
  if event.other then self:strike(event.other) end
  self:burst()
end

Projectile.on_landed = Projectile.on_hit_wall
Projectile.on_hit_ceiling = Projectile.on_hit_wall
