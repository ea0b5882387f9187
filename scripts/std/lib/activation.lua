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

---@param self Switchable
---@param active boolean
local function switch(self, active)
  if self.active == active then return end
  self.active = active
  self:refresh()
end

---The component must define `refresh`, which also runs after any live edit.
---@param class any
function activation.install(class)
  extend(class) {
    on_activate = function(self, inner, event)
      switch(self, true)
      return inner(self, event)
    end,
    on_deactivate = function(self, inner, event)
      switch(self, false)
      return inner(self, event)
    end,
    on_changed = function(self, inner, name)
      self:refresh()
      return inner(self, name)
    end,
  }
end

---Also refreshes it as its actor dies and is revived.
---@param class any
function activation.install_death(class)
  extend(class) {
    on_died = function(self, inner, event)
      self.dead = true
      self:refresh()
      return inner(self, event)
    end,
    on_revived = function(self, inner, event)
      self.dead = nil
      self:refresh()
      return inner(self, event)
    end,
  }
end

return activation
