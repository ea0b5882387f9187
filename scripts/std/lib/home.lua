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
---@return boolean
local function is_placed_anew(self)
  local x, y = self.actor:placement()
  return x ~= nil and (x ~= self.placed_x or y ~= self.placed_y)
end

---@param self Homed
local function follow_placement(self)
  local x, y = self.actor:placement()
  if x and y then self.home_x, self.home_y, self.placed_x, self.placed_y = x, y, x, y end
end

---@param self Homed
local function settle(self)
  if is_placed_anew(self) then
    follow_placement(self)
  else
    home.take(self)
  end
  self:move_in()
end

---@param self Homed
---@param by { x: number, y: number }
local function shift(self, by)
  if is_placed_anew(self) then return follow_placement(self) end
  self.home_x, self.home_y = self.home_x + by.x, self.home_y + by.y
end

---A save of format 1 does not say where the level put the actor, so there its home stands.
---@param self Homed
---@return boolean
local function has_moved_since_save(self)
  return self.placed_x ~= nil and is_placed_anew(self)
end

---@param self Homed
local function find_home(self)
  local old_x, old_y, x, y = self.placed_x, self.placed_y, self.actor:position()
  follow_placement(self)
  self.actor:set_position(self.home_x == old_x and x or self.home_x,
    self.home_y == old_y and y or self.home_y)
  self:move_in()
end

---The component defines `move_in`, and calls `home.take`.
---@param class any
function home.install(class)
  extend(class) {
    on_placed = function(self, inner, event)
      if self.home_x then settle(self) end
      return inner(self, event)
    end,
    on_shifted = function(self, inner, event)
      if self.home_x then shift(self, event) end
      return inner(self, event)
    end,
    -- It goes by an event, so that a load's `shifted` comes first.
    on_reload = function(self, inner)
      if has_moved_since_save(self) then self.actor:send("find_home") end
      return inner(self)
    end,
    on_find_home = function(self, inner, event)
      if has_moved_since_save(self) then find_home(self) end
      return inner(self, event)
    end,
  }
end

return home
