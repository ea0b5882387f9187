---Lets several components share one body. Each has a priority, and steps aside while a higher one
---has sent `take_control` and not yet `release_control`, and while the actor is dead.
local body = require "std.lib.body"
local combat = require "std.lib.combat"
local maths = require "std.lib.maths"

local behaviour = {}

---@enum Priority
behaviour.priority = {
  idle = 0,
  follow = 10,
  chase = 20,
  flee = 30,
  weapon = 40,
  player = 45,
  stun = 50,
}

---@class Claim
---@field by string Who claims it; the release names the same.
---@field priority? number 50 unless given.

---@class Behaviour: Component
---@field overruled? table<string, true|"sibling"> The claims that it waits on; nil if it may move.
---@field in_control? boolean It has sent `take_control`.
---@field pose? string The last pose that it sent.
---@field step_aside fun(self: self) Stop steering, and leave the velocity to the claimant.
---@field carry_on fun(self: self) Steer again.
---@field take_control fun(self: self)
---@field release_control fun(self: self)
---@field set_pose fun(self: self, pose: string) Sends it, if it is new.

---Unlike `actor:has`, it takes a name that is no component's, or is one no longer.
---@param self Component
---@param name string
---@return boolean
function behaviour.has_sibling(self, name)
  return maths.contains(self.actor:components(), name)
end

---@param self Behaviour
---@param by string
local function wait_on(self, by)
  local claimant = behaviour.has_sibling(self, by) and "sibling" or true
  if self.overruled then
    self.overruled[by] = claimant
    return
  end
  self.overruled = { [by] = claimant }
  self.pose = nil
  self:step_aside()
end

---@param self Behaviour
---@param by string
local function stop_waiting_on(self, by)
  if not self.overruled then return end
  self.overruled[by] = nil
  if next(self.overruled) then return end
  self.overruled = nil
  self:carry_on()
end

---@param self Behaviour
local function lie_still(self)
  wait_on(self, "death")
  body.halt(self.actor)
end

---Makes a component a behaviour. It must define `step_aside` and `carry_on`.
---@param class any
---@param name string The component's, which signs its claims. An heir signs with its own.
---@param priority number
function behaviour.install(class, name, priority)
  -- Sending copies them, so one of each serves every actor.
  local own_claim, own_release = { by = name, priority = priority }, { by = name }

  ---@param self Behaviour
  local function send_claim(self)
    local heir = self.heir_name
    self.actor:send("take_control", heir and { by = heir, priority = priority } or own_claim)
  end

  function class:set_pose(pose)
    if pose == self.pose then return end
    self.pose = pose
    self.actor:send(pose)
  end

  function class:take_control()
    if self.in_control then return end
    self.in_control = true
    send_claim(self)
  end

  function class:release_control()
    if not self.in_control then return end
    self.in_control, self.pose = nil, nil
    local heir = self.heir_name
    self.actor:send("release_control", heir and { by = heir } or own_release)
  end

  extend(class) {
    on_take_control = function(self, inner, claim)
      local theirs = claim.priority or behaviour.priority.stun
      local wins = theirs > priority or (theirs == priority and not self.in_control)
      if wins and claim.by ~= (self.heir_name or name) then wait_on(self, claim.by or "script") end
      return inner(self, claim)
    end,
    on_release_control = function(self, inner, claim)
      if self.overruled then stop_waiting_on(self, claim.by or "script") end
      return inner(self, claim)
    end,
    -- A newcomer has missed what was sent before it.
    on_component_added = function(self, inner, event)
      if combat.is_dead(self.actor) then lie_still(self) end
      if self.in_control then send_claim(self) end
      return inner(self, event)
    end,
    -- A sibling that went with its mod sends no release.
    on_reload = function(self, inner)
      for by, claimant in pairs(self.overruled or {}) do
        if claimant == "sibling" and not behaviour.has_sibling(self, by) then
          stop_waiting_on(self, by)
        end
      end
      return inner(self)
    end,
    on_died = function(self, inner, event)
      lie_still(self)
      return inner(self, event)
    end,
    on_revived = function(self, inner, event)
      stop_waiting_on(self, "death")
      return inner(self, event)
    end,
    on_destroy = function(self, inner)
      inner(self)
      self:release_control()
    end,
  }
end

return behaviour
