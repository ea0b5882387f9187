---Lets a component know which power-ups its actor has, from the events of `PowerUps`.
local powers = {}

---@class Powered: Component
---@field boosts? table<string, number> The factor of each power-up that is on.

---@param class any
function powers.install(class)
  extend(class) {
    on_power_up_started = function(self, inner, event)
      self.boosts = self.boosts or {}
      self.boosts[event.name] = event.factor
      return inner(self, event)
    end,
    on_power_up_ended = function(self, inner, event)
      if self.boosts then self.boosts[event.name] = nil end
      return inner(self, event)
    end,
  }
end

---@param self Powered
---@param name string
---@return number factor 1 without that power-up.
function powers.factor(self, name)
  return self.boosts and self.boosts[name] or 1
end

return powers
