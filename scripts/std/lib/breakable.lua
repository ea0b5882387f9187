---For things that a blow breaks. With a Health beside them, they break when it dies instead.
local body = require "std.lib.body"
local ending = require "std.lib.ending"

local breakable = {}

---@class Breakable: Ending
---@field broken? boolean
---@field dead? boolean `died` has been sent.
---@field take_blow fun(self: self, source?: ActorId)
---@field break_up fun(self: self, source?: ActorId)
---@field become_hittable fun(self: self)
---@field give_up_hittable fun(self: self) On removal, unless a sibling still takes blows.
---@field die fun(self: self, source?: ActorId) Sends `died` once, through Health if there is one.

---The component defines `take_blow`, and `break_up` for when a sibling has killed the actor.
---@param class any
function breakable.install(class)
  ending.install_keepable(class)

  function class:become_hittable()
    body.ensure(self.actor)
    self.actor:add_tag("hittable")
  end

  function class:give_up_hittable()
    local actor = self.actor
    if actor:has("Destructible") or actor:has("PowderKeg") or actor:has("Switch") then return end
    actor:remove_tag("hittable")
  end

  function class:die(source)
    local actor = self.actor
    actor:remove_tag("hittable")
    local news = actor:has("Health") and "kill" or "died"
    if not self.dead then actor:send(news, { source = source }) end
  end

  extend(class) {
    on_damage = function(self, inner, damage)
      local takes_it = not self.broken and not self.actor:has("Health")
      if takes_it and (damage.amount or 1) > 0 then self:take_blow(damage.source) end
      return inner(self, damage)
    end,
    on_died = function(self, inner, event)
      self.dead = true
      if not self.broken then self:break_up(event.source) end
      return inner(self, event)
    end,
  }
end

return breakable
