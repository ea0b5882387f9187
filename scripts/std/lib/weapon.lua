---What Melee and Ranged share: the request, the wind-up, the follow-through and the rest.
local behaviour = require "std.lib.behaviour"
local body = require "std.lib.body"
local players = require "std.lib.players"
local powers = require "std.lib.powers"

local weapon = {}

-- A press this long before the weapon is ready still counts.
local PRESS_BUFFER = 0.15

---@class Weapon: Behaviour, Powered
---@field action? string
---@field cue? string
---@field hold_still boolean
---@field busy? boolean From the request to the end of the cooldown.
---@field attacking? boolean From the request to `attack_ended`.
---@field winding_up? boolean From the request to the blow.
---@field target? ActorId
---@field pressed_at? number
---@field aim_x? number
---@field aim_y? number
---@field toward? { x: number, y: number } The way to this attack's target, if not just ahead.
---@field way_to fun(self: self, target: ActorId): number?, number? Nil to attack straight ahead.
---@field begin fun(self: self, target?: ActorId)
---@field take_effect fun(self: self)
---@field direction fun(self: self): number, number
---@field deliver fun(self: self) Strikes the blow or fires the shot.

---@alias WeaponNames { component: string, request: string, start: string }
---@alias WeaponRequest { target: ActorId?, weapon: string? }

---Adds the properties that every weapon has.
---@param props table<string, any>
---@return table<string, any>
function weapon.props(props)
  props.action = prop.string { doc = "The action that uses it. Leave it out for an enemy." }
  props.windup = prop.number { default = 0.1, min = 0, doc = "Seconds before it takes effect." }
  props.cue = prop.string { doc = "A Frame's event at which it takes effect, instead of `windup`." }
  props.duration = prop.number { default = 0.3, min = 0, doc = "Seconds that an attack lasts." }
  props.cooldown = prop.number { default = 0.1, min = 0, doc = "Seconds of rest after an attack." }
  props.hold_still = prop.boolean { default = true, doc = "The actor stands still to attack." }
  return props
end

---Whether a request is for this weapon. One that names none is for the standard weapon or, if the
---actor lacks that, for its heirs.
---@param self Weapon
---@param request WeaponRequest
---@param standard string
---@return boolean
function weapon.is_meant(self, request, standard)
  local heir = self.heir_name
  if request.weapon then return request.weapon == (heir or standard) end
  return not heir or not self.actor:has(standard)
end

---Sends an event. An heir follows it with one of its own: `fired`, and then `fired_bow`.
---@param self Weapon
---@param name string
---@param event? table
function weapon.announce(self, name, event)
  self.actor:send(name, event)
  if self.heir_name then self.actor:send(name .. "_" .. self.heir_name:lower()) end
end

---A weapon's `on_event`. It hears every event of the actor, so it stays out of the mixin's chain.
---@param self Weapon
---@param name string
function weapon.watch_for_cue(self, name)
  if name == self.cue then self:take_effect() end
end

---@param class any
---@param names WeaponNames
local function add_input(class, names)
  local function listen(self, inner, dt)
    local now = world.time()
    local is_pressed = players.pressed(self.actor, self.action)
    if is_pressed and not self.overruled then self.pressed_at = now end
    if self.pressed_at and not self.busy then
      if now - self.pressed_at <= PRESS_BUFFER then
        self.actor:send(names.request, { weapon = self.heir_name or names.component })
      end
      self.pressed_at = nil
    end
    return inner(self, dt)
  end

  extend(class) {
    states = {
      initial = "idle",
      idle = {
        enter = function(self, inner) return inner(self) or self.action and "listening" end,
      },
      listening = { update = listen },
    },
    on_changed = function(self, inner, name)
      self:go(self.action and "listening" or "idle")
      return inner(self, name)
    end,
    on_aim = function(self, inner, event)
      self.aim_x, self.aim_y = event.x, event.y
      return inner(self, event)
    end,
  }

  function class:direction()
    if self.toward then return self.toward.x, self.toward.y end
    if self.aim_x then return self.aim_x, self.aim_y end
    return self.actor:facing(), 0
  end
end

---@param self Weapon
---@param target ActorId
local function turn_to(self, target)
  self.actor:set_facing((self.actor:direction_to(target)))
  local x, y = self:way_to(target)
  if x and y and (x ~= 0 or y ~= 0) then self.toward = { x = x, y = y } end
end

---@param class any
---@param start string
local function add_attack(class, start)
  function class:begin(target)
    if self.busy or self.overruled then return end
    self.busy, self.attacking, self.winding_up, self.target = true, true, true, target
    if target and target:alive() then turn_to(self, target) end
    if self.hold_still then
      self:take_control()
      -- A controller stops the player itself, and lets a jump carry on.
      if not self.action then body.halt(self.actor) end
    end
    weapon.announce(self, start, { hold_still = self.hold_still, weapon = self.heir_name })
    local toward = self.toward
    if toward and math.abs(toward.y) > math.abs(toward.x) then
      self.actor:send(start .. (toward.y < 0 and "_up" or "_down"))
    end
    if not self.cue then self:after("windup", "take_effect") end
    self:after(math.max(self.duration, self.windup), "end_attack")
  end

  function class:take_effect()
    if not self.winding_up then return end
    self.winding_up = nil
    self:deliver()
  end

  function class:end_attack()
    self:cancel()
    self.attacking, self.winding_up, self.target, self.toward = nil, nil, nil, nil
    self:release_control()
    self.actor:send("attack_ended")
    self:after("cooldown", "rearm")
  end

  function class:rearm()
    self.busy = nil
  end

  function class:step_aside()
    if self.attacking then self:end_attack() end
  end

  function class.carry_on() end

  extend(class) {
    on_destroy = function(self, inner)
      inner(self)
      if self.attacking then self.actor:send("attack_ended") end
    end,
  }
end

---Makes a component a weapon. It defines `way_to` and `deliver`, and calls `begin` on the request.
---@param class any
---@param names WeaponNames
function weapon.install(class, names)
  behaviour.install(class, names.component, behaviour.priority.weapon)
  powers.install(class)
  add_input(class, names)
  add_attack(class, names.start)
end

return weapon
