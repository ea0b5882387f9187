---Who is who, when several play. Each player's actor is tagged `player`, and those of the second,
---third and fourth `player_2`, `player_3` and `player_4` as well.
local combat = require "std.lib.combat"
local focus = require "std.lib.focus"

local players = {}

local TAGS = { [2] = "player_2", [3] = "player_3", [4] = "player_4" }

---Whose input an actor follows.
---@param actor ActorId
---@return integer
function players.number(actor)
  for number = 2, 4 do
    if actor:has_tag(TAGS[number]) then return number end
  end
  return 1
end

---Whether an actor's player pressed an action in this tick, other than to work an interface.
---@param actor ActorId
---@param action string
---@return boolean
function players.pressed(actor, action)
  local number = players.number(actor)
  return input.pressed(action, number) and not focus.is_busy(number)
end

---@param actor ActorId
---@param number integer
function players.assign(actor, number)
  for other = 2, 4 do
    if other ~= number then actor:remove_tag(TAGS[other]) end
  end
  if number > 1 then actor:add_tag(TAGS[number]) end
end

---@param number integer
---@return ActorId?
function players.actor(number)
  if number > 1 then return world.first(TAGS[number]) end
  for _, actor in ipairs(world.tagged("player")) do
    if players.number(actor) == 1 then return actor end
  end
end

---The actor and the other players' actors, in the order of their numbers.
---@param actor ActorId
---@return ActorId[]
function players.with_others(actor)
  local all, own = {}, players.number(actor)
  for number = 1, 4 do
    all[#all + 1] = number == own and actor or players.actor(number)
  end
  return all
end

---Another player's actor that is not dead.
---@param actor ActorId
---@return ActorId?
function players.living_friend(actor)
  for _, other in ipairs(players.with_others(actor)) do
    if other ~= actor and not combat.is_dead(other) then return other end
  end
end

return players
