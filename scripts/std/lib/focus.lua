---Says which one of the open menus and prompts reads a player's input: the last to take the focus.
---The holders are kept in `world.data.focus`, so saves hold them.
local holders = require "std.lib.holders"

local focus = {}

---@class Focusable: Component
---@field player? integer Whose input it reads; everyone's, if 0 or left out.
---@field uses_press? fun(self: self): boolean Left out, it uses every press.
---@field holds_player? fun(self: self): boolean Its player's actor should ignore the input.

---@param one? integer
---@param other? integer
---@return boolean
local function overlap(one, other)
  return (one or 0) == 0 or (other or 0) == 0 or one == other
end

---@param holder Focusable
---@return integer?
local function player_of(holder)
  return math.type(holder.player) and holder.player or nil
end

---The component that reads this player's input or, with no player, the last to take anyone's.
---@param player? integer
---@return Focusable?
function focus.holder(player)
  local held = world.data.focus
  for index = held and #held.holders or 0, 1, -1 do
    local holder = held.holders[index] --[[@as Focusable]]
    if holder.actor:alive() and overlap(player, player_of(holder)) then return holder end
  end
end

---The press that moves the focus is for no one else.
---@param player? integer
---@return boolean
local function has_just_moved(player)
  local held = world.data.focus
  return held ~= nil and held.moved_at == world.tick() and overlap(player, held.moved_for)
end

---@param holder Focusable
local function note_move(holder)
  local held, player = world.data.focus, player_of(holder)
  local is_second = held.moved_at == world.tick() and held.moved_for ~= player
  held.moved_at, held.moved_for = world.tick(), not is_second and player or nil
end

---@param holder Focusable
function focus.take(holder)
  world.data.focus = world.data.focus or {}
  local all = holders.without(world.data.focus, holder)
  table.insert(all, holder)
  world.data.focus.holders = all
  note_move(holder)
end

---Hands it back to whoever had it before.
---@param holder Focusable
function focus.release(holder)
  local held = world.data.focus
  if not held then return end
  if focus.holder(player_of(holder)) == holder then note_move(holder) end
  held.holders = holders.without(held, holder)
end

---Whether this component may read the input in this tick.
---@param reader Focusable
---@return boolean
function focus.has(reader)
  local player = player_of(reader)
  return (focus.holder(player) or reader) == reader and not has_just_moved(player)
end

---Whether this tick's press is spoken for, so that it must not open a menu too.
---@param player? integer
---@return boolean
function focus.uses_press(player)
  local holder = focus.holder(player)
  return has_just_moved(player) or holder ~= nil and (not holder.uses_press or holder:uses_press())
end

---Whether a player is working an interface, so that their actor should ignore the input.
---@param player? integer
---@return boolean
function focus.is_busy(player)
  local holder = focus.holder(player)
  return holder ~= nil and holder.holds_player ~= nil and holder:holds_player()
end

return focus
