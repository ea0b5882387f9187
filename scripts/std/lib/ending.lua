---Destroys an actor a little late, so that what its last event sets off still reaches it.
local ending = {}

---@class Ending: Component
---@field finish fun(self: self, delay?: number) Destroys the actor, in this tick unless delayed.
---@field expire fun(self: self) Sends `expired` first.
---@field keepers? integer How many siblings have sent `keep`, and not yet `stop_keeping`.

---@param class any
function ending.install(class)
  function class:finish(delay)
    if delay and delay > 0 then
      self:after(delay, "on_dispose")
    else
      self.actor:send("dispose")
    end
  end

  function class:expire()
    self.actor:send("expired")
    self:finish()
  end

  extend(class) {
    on_dispose = function(self, inner, event)
      inner(self, event)
      self.actor:destroy()
    end,
  }
end

---Also counts `keepers`: siblings, such as Lives, that still need the actor after it has died.
---@param class any
function ending.install_keepable(class)
  ending.install(class)
  extend(class) {
    on_keep = function(self, inner, event)
      self.keepers = (self.keepers or 0) + 1
      return inner(self, event)
    end,
    on_stop_keeping = function(self, inner, event)
      self.keepers = (self.keepers or 0) > 1 and self.keepers - 1 or nil
      return inner(self, event)
    end,
  }
end

return ending
