---Gives a component an `active` property that the events `activate` and `deactivate` switch.
local activation = {}

---@class Switchable: Component
---@field active boolean
---@field dead? boolean From `died` to `revived`, after `install_death`.
---@field on_activate fun(self: self)
---@field on_deactivate fun(self: self)
---@field refresh fun(self: self) Brings its timers and siblings into line with its properties.

---@param what string What it does while active, such as "It hurts".
---@return boolean
function activation.prop(what)
  return prop.boolean { default = true, doc = what .. ". `activate` and `deactivate` switch it." }
end

---The component must define `refresh`, which also runs after any live edit.
---@param class any
function activation.install(class)
  function class:on_activate()
    if self.active then return end
    self.active = true
    self:refresh()
  end

  function class:on_deactivate()
    if not self.active then return end
    self.active = false
    self:refresh()
  end

  function class:on_changed()
    self:refresh()
  end
end

---Also refreshes it as its actor dies and is revived.
---@param class any
function activation.install_death(class)
  function class:on_died()
    self.dead = true
    self:refresh()
  end

  function class:on_revived()
    self.dead = nil
    self:refresh()
  end
end

return activation
