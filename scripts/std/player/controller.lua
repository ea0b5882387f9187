local body = require "std.lib.body"
local maths = require "std.lib.maths"
local player = require "std.lib.player"
local players = require "std.lib.players"
local powers = require "std.lib.powers"

---@class Controller: PlayerControl
---@field coyote_left number Seconds in which it may still jump from the ground that it left.
---@field buffer_left number Seconds in which a press of jump still counts.
---@field air_jumps_used integer
---@field rising? boolean In a jump that letting go cuts short.
---@field standing_height? number Set while it ducks.
local Controller = component "Controller" {
  doc = "Runs, jumps, ducks and climbs by the player's input. Down and jump drops through a "
    .. "one-way platform. Sends the poses `idle`, `run`, `jump`, `fall`, `duck`, `climb` and "
    .. "`climb_idle`, and `jumped` at each take-off.",
  requires = { "Mover" },
  phase = "input",
  props = player.props {
    speed = prop.number { default = 160, min = 0, doc = "Its running speed." },
    jump_height = prop.number {
      default = 80,
      min = 0,
      handle = "rise",
      doc = "Pixels that a full jump rises.",
    },
    air_jumps = prop.integer { default = 0, min = 0, doc = "Further jumps before it must land." },
    air_control = prop.number { default = 0.6, min = 0, doc = "Its grip in the air, as a share." },
    coyote_time = prop.number {
      default = 0.1,
      min = 0,
      doc = "Seconds after leaving a ledge in which it can still jump.",
    },
    jump_buffer = prop.number {
      default = 0.12,
      min = 0,
      doc = "Seconds before landing in which a press of jump counts.",
    },
    jump_cut = prop.number {
      default = 0.45,
      min = 0,
      max = 1,
      doc = "The share of its upward speed that is left when jump is let go.",
    },
    fall_gravity = prop.number { default = 1.4, min = 1, doc = "Multiplies gravity as it falls." },
    max_fall_speed = prop.number { default = 720, min = 0, doc = "It falls no faster than this." },
    climb_speed = prop.number { default = 100, min = 0, doc = "Its speed on a ladder." },
    duck_height = prop.number {
      default = 0.6,
      min = 0.1,
      max = 1,
      doc = "Its height when ducking, as a share. At 1 it never ducks.",
    },
    duck_speed = prop.number { default = 0.4, min = 0, doc = "Its speed ducking, as a share." },
  },
  vars = { coyote_left = 0, buffer_left = 0, air_jumps_used = 0 },
}

-- How far a stick must be pushed up or down to climb or duck.
local PUSHED = 0.5

---Changes the Mover's height, and keeps the picture's feet where they were.
---@param height number
function Controller:resize(height)
  local render = self.actor:get("Render")
  if render then render.offset_y = render.offset_y + (height - self.mover.height) / 2 end
  self.mover.height = height
end

---@param wanted boolean
function Controller:duck(wanted)
  local mover, standing = self.mover, self.standing_height
  if wanted and not standing and self.duck_height < 1 then
    self.standing_height = mover.height
    self:resize(mover.height * self.duck_height)
  elseif standing and not wanted and mover:fits(mover.width, standing) then
    self.standing_height = nil
    self:resize(standing)
  end
end

---@param height number
function Controller:take_off(height)
  self.mover.climbing = false
  body.throw(self.mover, height)
  self.coyote_left, self.buffer_left, self.pose = 0, 0, nil
end

---@param pushing_down boolean
---@param pressed boolean
function Controller:try_jump(pushing_down, pressed)
  if pushing_down and self.mover:drop_through() then
    self.coyote_left, self.buffer_left = 0, 0
    return
  end
  if self.coyote_left <= 0 then
    if not pressed or self.air_jumps_used >= self.air_jumps then return end
    self.air_jumps_used = self.air_jumps_used + 1
  end
  self:take_off(self.jump_height * powers.factor(self, "jump"))
  self.rising = true
  self.actor:send("jumped")
end

---@param supported boolean
---@param pushing_down boolean
---@param dt number
function Controller:jump(supported, pushing_down, dt)
  if supported then
    self.coyote_left, self.air_jumps_used = self.coyote_time + dt, 0
  else
    self.coyote_left = math.max(self.coyote_left - dt, 0)
  end
  local pressed = players.pressed(self.actor, "jump")
  self.buffer_left = pressed and self.jump_buffer + dt or math.max(self.buffer_left - dt, 0)
  if self.buffer_left > 0 then self:try_jump(pushing_down, pressed) end
end

---Cuts a jump short, and makes the way down quicker than the way up.
---@param dt number
function Controller:shape_arc(dt)
  local mover = self.mover
  local vy = mover.vy
  if vy > 0 then
    local pull = body.gravity(mover) * dt
    mover.vy = math.min(vy + pull * (self.fall_gravity - 1), self.max_fall_speed - pull)
    self.rising = nil
  elseif self.rising and not input.down("jump", players.number(self.actor)) then
    mover.vy = vy * self.jump_cut
    self.rising = nil
  end
end

---@param vertical number
---@return boolean
function Controller:reaches_for_ladder(vertical)
  local mover = self.mover
  if self.attacking then return false end
  if vertical > PUSHED then return mover.above_ladder end
  -- Not at the start of a jump, or jumping off a ladder with up held would do nothing.
  return vertical < -PUSHED and mover.on_ladder and mover.vy >= -self.climb_speed
end

---@param sideways number
---@param vertical number
function Controller:climb(sideways, vertical)
  local mover, speed = self.mover, self.climb_speed
  if self.rooted then sideways, vertical = 0, 0 end
  local middle = mover.ladder_x
  if math.abs(vertical) > PUSHED and middle then
    mover.vx = maths.clamp((middle - self.actor:position()) / body.step(), -speed, speed)
  else
    mover.vx = sideways * speed
  end
  mover.vy = vertical * speed
end

---@param sideways number
---@param grounded boolean
---@param dt number
function Controller:walk(sideways, grounded, dt)
  local goal = sideways * self.speed * powers.factor(self, "speed")
  local grip = player.grip(self, dt)
  if not grounded then
    grip = self.air_control > 0 and grip * self.air_control or 0
  elseif self.rooted then
    goal = 0
  elseif self.standing_height then
    goal = goal * self.duck_speed
  end
  self.mover.vx = maths.approach(self.mover.vx, goal, grip)
end

---@param sideways number
---@param vertical number
---@return string
function Controller:choose_pose(sideways, vertical)
  local mover = self.mover
  if mover.climbing then return (sideways ~= 0 or vertical ~= 0) and "climb" or "climb_idle" end
  if mover.vy < 0 then return "jump" end
  if not mover.on_ground then return "fall" end
  if self.standing_height then return "duck" end
  return sideways ~= 0 and "run" or "idle"
end

---@param dt number
function Controller:steer(dt)
  local mover = self.mover
  local sideways, vertical = player.push(self)
  if not mover.climbing and self:reaches_for_ladder(vertical) then mover.climbing = true end
  local grounded = mover.on_ground and mover.vy >= 0
  self:jump(grounded or mover.climbing, vertical > PUSHED, dt)
  self:duck(vertical > PUSHED and grounded and not mover.climbing)
  if mover.climbing then
    self:climb(sideways, vertical)
  else
    self:walk(sideways, grounded, dt)
    self:shape_arc(dt)
  end
  if self.attacking then return end
  self.actor:set_facing(sideways)
  self:set_pose(self:choose_pose(sideways, vertical))
end

player.install(Controller, "Controller")

function Controller:let_go()
  self.mover.climbing = false
  self.rising, self.coyote_left, self.buffer_left = nil, 0, 0
end

function Controller:restore_body()
  self:let_go()
  if self.standing_height then self:resize(self.standing_height) end
end

---@return string?
function Controller:attack_pose()
  if self.standing_height then return "duck" end
  return not self.mover.on_ground and "air" or nil
end

---Holding jump turns a small bounce into a full jump.
---@param event { height: number? }
function Controller:on_bounce(event)
  if self.overruled then return end
  local height = event.height or self.jump_height
  local is_held = input.down("jump", players.number(self.actor))
  self.rising = is_held and self.jump_height > height or nil
  self.air_jumps_used = 0
  self:take_off(self.rising and self.jump_height or height)
end
