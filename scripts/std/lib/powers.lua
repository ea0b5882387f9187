---Lets a component know which power-ups its actor has, from the events of `PowerUps`.
local powers = {}

---@class Powered: Component
---@field boosts? table<string, number> The factor of each power-up that is on.

---@param class any
function powers.install(class)
  ---@param event { name: string, factor: number }
  function class:on_power_up_started(event)
    self.boosts = self.boosts or {}
    self.boosts[event.name] = event.factor
  end

  ---@param event { name: string }
  function class:on_power_up_ended(event)
    if self.boosts then self.boosts[event.name] = nil end
  end
end

---@param self Powered
---@param name string
---@return number factor 1 without that power-up.
function powers.factor(self, name)
  return self.boosts and self.boosts[name] or 1
end

return powers
