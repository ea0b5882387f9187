---Destroys an actor a little late, so that what its last event sets off still reaches it.
local ending = {}

---@class Ending: Component
---@field finish fun(self: self, delay?: number) Destroys the actor, in this tick unless delayed.

---@param class any
function ending.install(class)
  function class:finish(delay)
    if delay and delay > 0 then
      self:after(delay, "on_dispose")
    else
      self.actor:send("dispose")
    end
  end

  function class:on_dispose()
    self.actor:destroy()
  end
end

return ending
