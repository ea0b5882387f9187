---What the two controllers share: being stunned, attacking, and yielding to other components.
local behaviour = require "std.lib.behaviour"
local body = require "std.lib.body"
local focus = require "std.lib.focus"
local maths = require "std.lib.maths"
local players = require "std.lib.players"
local powers = require "std.lib.powers"

local player = {}

---@class PlayerControl: Behaviour, Powered
---@field mover Mover
---@field player integer
---@field speed number
---@field acceleration_time number
---@field knockback number
---@field attacking? boolean An attack's clip is showing.
---@field weapon? string The heir of Melee or Ranged whose attack that is.
---@field rooted? boolean The attack holds it still.
---@field steer fun(self: self, dt: number) Reads the input, while the player is in charge.
---@field let_go fun(self: self) Forgets what the input was doing.
---@field restore_body fun(self: self) Undoes its changes to the Mover, as it is removed.
---@field attack_pose fun(self: self): string? Such as "air", which makes `attack_air`.

---Adds the properties that both controllers have.
---@param props table<string, any>
---@return table<string, any>
function player.props(props)
  props.player = prop.integer {
    default = 1,
    min = 1,
    max = 4,
    doc = "Whose input it follows, and its weapons too. A Party chooses for those it spawns.",
  }
  props.acceleration_time = prop.number {
    default = 0.08,
    min = 0,
    doc = "Seconds to reach full speed, and to stop.",
  }
  props.knockback = prop.number { default = 140, min = 0, doc = "Its speed when hurt." }
  props.stun_time = prop.number { default = 0.4, min = 0, doc = "Seconds without input when hurt." }
  return props
end

---The most that its velocity changes in a tick.
---@param self PlayerControl
---@param dt number
---@return number
function player.grip(self, dt)
  if self.acceleration_time == 0 then return math.huge end
  local speed = self.speed * powers.factor(self, "speed")
  return (speed > 0 and speed or self.knockback) * dt / self.acceleration_time
end

---The way that its player pushes, each from -1 to 1.
---@param self PlayerControl
---@return number sideways
---@return number down
function player.push(self)
  local number = players.number(self.actor)
  if focus.is_busy(number) then return 0, 0 end
  return input.axis("left", "right", number), input.axis("up", "down", number)
end

---@param self PlayerControl
---@param dt number
local function skid(self, dt)
  local mover = self.mover
  if body.floats(mover) then
    mover.vx, mover.vy = mover.vx * 0.88, mover.vy * 0.88
  elseif mover.on_ground and mover.vy >= 0 then
    mover.vx = maths.approach(mover.vx, 0, player.grip(self, dt))
  end
end

---@param start string
---@return function handler
local function follow_attack(start)
  return function(self, inner, event)
    -- Without `hold_still` it is not from a weapon, so no `attack_ended` follows.
    if event.hold_still ~= nil then
      self.attacking, self.rooted, self.weapon = true, event.hold_still, event.weapon
      local pose = self:attack_pose()
      if pose then self.actor:send(start .. "_" .. pose) end
    end
    return inner(self, event)
  end
end

---@param self PlayerControl
---@param name string
---@param hurt Hurt
local function stun(self, name, hurt)
  self:let_go()
  self.pose = nil
  body.knock_back(self.mover, hurt, self.knockback)
  self.actor:send("take_control", { by = name, priority = behaviour.priority.stun })
  self:go("stunned")
  self:cancel("recover")
  self:after("stun_time", "recover")
end

local STATES = {
  initial = "steering",
  steering = {
    update = function(self, inner, dt)
      self:steer(dt)
      return inner(self, dt)
    end,
  },
  waiting = {},
  stunned = {
    update = function(self, inner, dt)
      skid(self, dt)
      return inner(self, dt)
    end,
  },
}

---Makes a component a controller. It defines `steer`, `let_go`, `restore_body` and `attack_pose`.
---@param class any
---@param name string
function player.install(class, name)
  behaviour.install(class, name, behaviour.priority.player)
  powers.install(class)

  function class:step_aside()
    self:let_go()
    self:go("waiting")
  end

  function class:carry_on()
    self:go("steering")
  end

  function class:recover()
    self.actor:send("release_control", { by = self.heir_name or name })
    if not self.overruled then self:go("steering") end
  end

  extend(class) {
    states = STATES,
    on_attack = follow_attack("attack"),
    on_shoot = follow_attack("shoot"),
    post_init = function(self, inner)
      self.mover = self.actor:get("Mover")
      if self.player > 1 then players.assign(self.actor, self.player) end
      return inner(self)
    end,
    on_changed = function(self, inner, property)
      if property == "player" then players.assign(self.actor, self.player) end
      return inner(self, property)
    end,
    on_attack_ended = function(self, inner, event)
      self.attacking, self.rooted, self.weapon, self.pose = nil, nil, nil, nil
      return inner(self, event)
    end,
    -- A weapon that went with its mod cannot end its attack.
    on_reload = function(self, inner)
      if self.weapon and not behaviour.has_sibling(self, self.weapon) then
        self.actor:send("attack_ended")
      end
      return inner(self)
    end,
    on_hurt = function(self, inner, hurt)
      if not self.overruled and self.stun_time > 0 then stun(self, self.heir_name or name, hurt) end
      return inner(self, hurt)
    end,
    on_destroy = function(self, inner)
      if not self.overruled then body.halt(self.actor) end
      self.actor:send("release_control", { by = self.heir_name or name })
      self:restore_body()
      return inner(self)
    end,
  }
end

return player
