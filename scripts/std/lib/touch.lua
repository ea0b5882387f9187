---For things that a player uses by touching them or, if they name an action, by pressing it there.
local combat = require "std.lib.combat"

local touch = {}

---@class Touchable: Component
---@field action? string
---@field visitor? ActorId The player who is inside.
---@field use fun(self: self, player: ActorId)

---@return string
function touch.action_prop()
  return prop.string { doc = "An action to press there, such as `up`. A touch, if left out." }
end

---Goes by an event, since a timer that `use` started from here would end with the state.
---@param self Touchable
local function await_press(self)
  if self.action and input.pressed(self.action) and not combat.is_dead(self.visitor) then
    self.actor:send("use", { by = self.visitor })
  end
end

---The component defines `use`.
---@param class any
function touch.install(class)
  class.states = { initial = "alone", alone = {}, offered = { update = await_press } }

  ---@param event { other: ActorId }
  function class:on_enter(event)
    local other = event.other
    if not other:has_tag("player") or combat.is_dead(other) then return end
    self.visitor = other
    if not self.action then return self:use(other) end
    self:go("offered")
  end

  ---@param event { by: ActorId }
  function class:on_use(event)
    if self.action and event.by then self:use(event.by) end
  end

  ---@param event { other: ActorId }
  function class:on_exit(event)
    if event.other ~= self.visitor then return end
    self.visitor = nil
    self:go("alone")
  end
end

return touch
