---Says which one of the open menus and prompts reads the input: the last to take the focus. The
---holders are kept in `world.data.focus`, so saves hold them.
local holders = require "std.lib.holders"

local focus = {}

---@class Focusable: Component
---@field uses_press? fun(self: self): boolean Left out, it uses every press.

---@return Focusable?
local function current()
  local all = world.data.focus and world.data.focus.holders or {} ---@type Focusable[]
  for index = #all, 1, -1 do
    if all[index].actor:alive() then return all[index] end
  end
end

---The press that moves the focus is for no one else.
---@return boolean
local function has_just_moved()
  return world.data.focus ~= nil and world.data.focus.moved_at == world.tick()
end

---@param holder Component
function focus.take(holder)
  local all = holders.without(world.data.focus, holder)
  table.insert(all, holder)
  world.data.focus = { holders = all, moved_at = world.tick() }
end

---Hands it back to whoever had it before.
---@param holder Component
function focus.release(holder)
  local held = world.data.focus
  if not held then return end
  if current() == holder then held.moved_at = world.tick() end
  held.holders = holders.without(world.data.focus, holder)
end

---Whether this component may read the input in this tick.
---@param reader Component
---@return boolean
function focus.has(reader)
  return (current() or reader) == reader and not has_just_moved()
end

---Whether this tick's press is spoken for, so that it must not open a menu too.
---@return boolean
function focus.uses_press()
  local holder = current()
  return has_just_moved() or holder ~= nil and (not holder.uses_press or holder:uses_press())
end

return focus
