---For components that remember where their actor began. An edit that moves the actor, in its file
---or by dragging, gives it a new home, also when a save from before the edit is loaded.
local home = {}

---@class Homed: Component
---@field home_x number
---@field home_y number
---@field placed_x? number Where the level put the actor when it took its home.
---@field placed_y? number
---@field move_in fun(self: self) Goes on from a new home.

---Makes the actor's present place its home.
---@param self Homed
function home.take(self)
  self.home_x, self.home_y = self.actor:position()
  self.placed_x, self.placed_y = self.actor:placement()
end

---@param self Homed
---@return boolean changed
local function follow_placement(self)
  local x, y = self.actor:placement()
  if not (x and y) or (x == self.placed_x and y == self.placed_y) then return false end
  self.home_x, self.home_y, self.placed_x, self.placed_y = x, y, x, y
  return true
end

---The component defines `move_in`, and calls `home.take`.
---@param class any
function home.install(class)
  function class:on_placed()
    if not self.home_x then return end
    if not follow_placement(self) then home.take(self) end
    self:move_in()
  end

  function class:on_reload()
    -- A save of format 1 does not say where the level put it, so its home stands.
    if not self.placed_x or not follow_placement(self) then return end
    self.actor:set_position(self.home_x, self.home_y)
    self:move_in()
  end
end

return home
