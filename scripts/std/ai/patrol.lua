local behaviour = require "std.lib.behaviour"
local home = require "std.lib.home"

---@class Patrol: Behaviour, Homed
---@field mover Mover
---@field direction integer The way it walks. A weapon or a script may turn it to face the other.
local Patrol = component "Patrol" {
  doc = "Walks the way it faces, and turns at walls, ledges and the ends of its range. Sends the "
    .. "poses `run` and `idle`, and `turned`.",
  requires = { "Mover" },
  props = {
    speed = prop.number { default = 40, min = 0, doc = "Its walking speed." },
    range = prop.number {
      default = 0,
      min = 0,
      doc = "Pixels that it goes to either side of its start; 0 is no limit.",
    },
    min_x = prop.number { default = 0, doc = "The left end of its beat, in the level." },
    max_x = prop.number { default = 0, doc = "The right end. Both count if it is past `min_x`." },
    turn_at_ledges = prop.boolean { default = true, doc = "It never walks off an edge." },
    pause = prop.number { default = 0, min = 0, doc = "Seconds that it stands before turning." },
  },
}

behaviour.install(Patrol, "Patrol", behaviour.priority.idle)
home.install(Patrol)

local CHECK_INTERVAL = 0.5

---Pixels to the end of its beat that way; nil without one.
---@param direction integer
---@return number?
function Patrol:room(direction)
  local bounded = self.max_x > self.min_x
  if not bounded and self.range == 0 then return nil end
  local x = self.actor:position()
  if bounded then return direction > 0 and self.max_x - x or x - self.min_x end
  if not self.home_x then home.take(self) end
  return self.range - (x - self.home_x) * direction
end

---@param direction integer
---@return boolean
function Patrol:blocked(direction)
  local mover = self.mover
  return (self:room(direction) or 1) <= 0
    or mover:wall_ahead(direction)
    or (self.turn_at_ledges and mover:ledge_ahead(direction))
end

function Patrol:stand()
  self.mover.vx = 0
  self:set_pose("idle")
end

---Sets off the way it faces, or else the other way. Boxed in, it tries again later.
function Patrol:walk()
  self:cancel()
  local actor = self.actor
  local direction = actor:facing()
  self.direction = direction
  if self.speed == 0 then return self:stand() end
  if self:blocked(direction) then
    direction = -direction
    if self:blocked(direction) then
      self:after(CHECK_INTERVAL, "walk")
      return self:stand()
    end
    self.direction = direction
    actor:set_facing(direction)
    actor:send("turned")
  end
  self.mover.vx = direction * self.speed
  self:set_pose("run")
  self:check_range()
end

function Patrol:check_range()
  local room = self:room(self.direction)
  if not room then return end
  if room <= 0 then return self:turn() end
  -- A conveyor or platform may get it there sooner, so it looks again halfway.
  local seconds = room / math.max(self.speed, 1)
  self:after(seconds > CHECK_INTERVAL and seconds / 2 or seconds, "check_range")
end

function Patrol:turn()
  if self.overruled then return end
  if self.pause == 0 then return self:go_back() end
  self:cancel()
  self:stand()
  self:after("pause", "go_back")
end

function Patrol:go_back()
  self.actor:set_facing(-self.direction)
  self.actor:send("turned")
  self:walk()
end

---@param event { nx: number }
function Patrol:on_hit_wall(event)
  if event.nx * self.direction < 0 then self:turn() end
end

Patrol.on_ledge = Patrol.turn

---After an attack on the move, it looks where it is going again.
function Patrol:on_attack_ended()
  if not self.overruled then self.actor:set_facing(self.mover.vx) end
end

function Patrol:step_aside()
  self:cancel()
  self.mover.senses_ledges = false
end

function Patrol:carry_on()
  self.mover.senses_ledges = self.turn_at_ledges
  self:walk()
end

function Patrol:post_init()
  self.mover = self.actor:get("Mover")
  self:carry_on()
end

function Patrol:on_changed()
  if not self.overruled then self:carry_on() end
end

Patrol.move_in = Patrol.on_changed

function Patrol:on_destroy()
  if not self.overruled then self.mover.vx, self.mover.senses_ledges = 0, false end
end
