---For things that may turn a visitor away for now, such as a door without its key. Whoever is
---turned away is offered again in each tick, until they are served or have left the Trigger.
local maths = require "std.lib.maths"

local waiting = {}

---@class Waited: Component
---@field waiting? ActorId[] Those inside who have yet to be served.
---@field serve fun(self: self, visitor: ActorId): boolean? False to keep the visitor waiting.
---@field offer fun(self: self, visitor: ActorId)
---@field offer_again fun(self: self)

---The component defines `serve`, and calls `offer` for a visitor who enters.
---@param class any
function waiting.install(class)
  function class:offer(visitor)
    if self:serve(visitor) ~= false then return end
    if not self.waiting then
      self.waiting = {}
      self:after(0, "offer_again")
    end
    if not maths.contains(self.waiting, visitor) then table.insert(self.waiting, visitor) end
  end

  function class:offer_again()
    local visitors, trigger = self.waiting, self.actor:get("Trigger")
    self.waiting = nil
    local inside = trigger and trigger:overlapping() or {}
    for _, visitor in ipairs(visitors) do
      if maths.contains(inside, visitor) then self:offer(visitor) end
    end
  end
end

return waiting
