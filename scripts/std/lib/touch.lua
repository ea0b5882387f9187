---For things that a player uses by touching them or, if they name an action, by pressing it there.
local body = require "std.lib.body"
local combat = require "std.lib.combat"
local players = require "std.lib.players"
local waiting = require "std.lib.waiting"

local touch = {}

---@class Touchable: Waited
---@field action? string
---@field active? boolean While it is false, a touch waits.
---@field visitor? ActorId A player who is inside, and may press the action.
---@field arrival? ActorId|true Who has just been put somewhere, or true for everyone.
---@field use fun(self: self, player: ActorId)
---@field expect_arrival fun(self: self, player: ActorId|true)

---@return string
function touch.action_prop()
  return prop.string { doc = "An action to press there, such as `up`. A touch, if left out." }
end

---@param self Touchable
---@return ActorId?
local function visitor_who_pressed(self)
  local trigger = self.actor:get("Trigger")
  for _, other in ipairs(trigger and trigger:overlapping() or {}) do
    local may_use = other:has_tag("player") and not combat.is_dead(other)
    if may_use and players.pressed(other, self.action) then return other end
  end
end

---Goes by an event, since a timer that `use` started from here would end with the state.
---@param self Touchable
---@param inner function
---@param dt number
local function await_press(self, inner, dt)
  local user = self.action and input.pressed(self.action) and visitor_who_pressed(self)
  if user then self.actor:send("use", { by = user }) end
  return inner(self, dt)
end

---@param self Touchable
---@param player ActorId
local function greet(self, player)
  if not self.action then return self:offer(player) end
  self.visitor = player
  self:go("offered")
end

---@param self Touchable
local function see_off(self)
  local trigger = self.actor:get("Trigger")
  for _, other in ipairs(trigger and trigger:overlapping() or {}) do
    if other:has_tag("player") then
      self.visitor = other
      return
    end
  end
  self.visitor = nil
  self:go("alone")
end

---A save of format 1 has a `visitor` where there is no action too.
---@param self Touchable
local function drop_needless_visitor(self)
  local visitor = self.visitor
  if not visitor or self.action then return end
  self.visitor = nil
  self:go("alone")
  if self.active == false then self:offer(visitor) end
end

---The component defines `use`.
---@param class any
function touch.install(class)
  waiting.install(class)

  function class:serve(player)
    if self.active == false or combat.is_dead(player) then return false end
    if self.arrival ~= true and self.arrival ~= player then self:use(player) end
  end

  extend(class) {
    states = { initial = "alone", alone = {}, offered = { update = await_press } },
    on_enter = function(self, inner, event)
      if event.other:has_tag("player") then greet(self, event.other) end
      return inner(self, event)
    end,
    on_use = function(self, inner, event)
      if self.action and event.by then self:use(event.by) end
      return inner(self, event)
    end,
    on_exit = function(self, inner, event)
      if event.other == self.visitor then see_off(self) end
      return inner(self, event)
    end,
    on_reload = function(self, inner)
      drop_needless_visitor(self)
      return inner(self)
    end,
  }
end

---For a way that leads elsewhere: a player who is put down in it, and has not walked in, must
---step out before a touch counts. Otherwise two that lead to each other would never let go.
---@param class any
function touch.install_way(class)
  touch.install(class)

  function class:expect_arrival(player)
    self.arrival = (self.arrival == nil or self.arrival == player) and player or true
    self:cancel("forget_arrival")
    self:after(body.settling_time(), "forget_arrival")
  end

  function class:forget_arrival()
    self.arrival = nil
  end

  extend(class) {
    on_any_respawned = function(self, inner, event, actor)
      if actor and actor:has_tag("player") then self:expect_arrival(actor) end
      return inner(self, event, actor)
    end,
  }
end

return touch
