local behaviour = require "std.lib.behaviour"
local home = require "std.lib.home"
local steering = require "std.lib.steering"

---@class Patrol: Steerer, Homed
---@field mover Mover
---@field direction integer The way it walks. A weapon or a script may turn it to face the other.
local Patrol = component "Patrol" {
  doc = "Walks the way it faces, and turns at walls, ledges and the ends of its range. Sends the "
    .. "poses `run` and `idle`, and `turned`. Seen from above, it may walk up and down instead.",
  requires = { "Mover" },
  props = {
    speed = prop.number { default = 40, min = 0, doc = "Its walking speed." },
    axis = prop.enum { "x", "y", doc = "With `y`, a weightless one walks up and down." },
    range = prop.number {
      default = 0,
      min = 0,
      handle = "span",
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
  local bounded = self.max_x > self.min_x and self.axis == "x"
  if not bounded and self.range == 0 then return nil end
  local x, y = self.actor:position()
  if bounded then return direction > 0 and self.max_x - x or x - self.min_x end
  if not self.home_x then home.take(self) end
  return self.range - (self.axis == "x" and x - self.home_x or y - self.home_y) * direction
end

---@param direction integer
---@return boolean
function Patrol:blocked(direction)
  local mover = self.mover
  if (self:room(direction) or 1) <= 0 then return true end
  if self.axis == "y" then return false end
  return mover:wall_ahead(direction) or (self.turn_at_ledges and mover:ledge_ahead(direction))
end

---@param speed number
---@param pose string
function Patrol:go_on(speed, pose)
  local mover = self.mover
  if world.gravity == 0 then mover.vx, mover.vy = 0, 0 end
  mover[self.axis == "x" and "vx" or "vy"] = speed
  steering.set_heading(self, self.axis == "y" and (self.direction < 0 and "up" or "down") or nil)
  steering.show(self, pose)
end

function Patrol:stand()
  self:go_on(0, "idle")
end

---@param direction integer
function Patrol:turn_to(direction)
  self.direction = direction
  if self.axis == "x" then self.actor:set_facing(direction) end
  self.actor:send("turned")
end

---Sets off the way it faces, or else the other way. Boxed in, it tries again later.
function Patrol:walk()
  self:cancel()
  self.direction = self.axis == "y" and self.direction or self.actor:facing()
  if self.speed == 0 then return self:stand() end
  if self:blocked(self.direction) then
    if self:blocked(-self.direction) then
      self:after(CHECK_INTERVAL, "walk")
      return self:stand()
    end
    self:turn_to(-self.direction)
  end
  self:go_on(self.direction * self.speed, "run")
  if self.axis == "y" then self:after(CHECK_INTERVAL, "check_progress") end
  self:check_range()
end

---A wall that it already leant on sends no event.
function Patrol:check_progress()
  if self.mover.vy == 0 then self:turn() end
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
  self:turn_to(-self.direction)
  self:walk()
end

---@param event { nx: number }
function Patrol:on_hit_wall(event)
  if self.axis == "x" and event.nx * self.direction < 0 then self:turn() end
end

---@param event { ny: number }
function Patrol:on_landed(event)
  if self.axis == "y" and event.ny * self.direction < 0 then self:turn() end
end

Patrol.on_hit_ceiling = Patrol.on_landed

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
  if self.overruled then return end
  self.mover.senses_ledges = false
  self.mover[self.axis == "x" and "vx" or "vy"] = 0
end
