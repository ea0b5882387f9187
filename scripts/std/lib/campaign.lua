---Goes from level to level by way of those that the game's Campaign inserts. Without a Campaign,
---it goes straight there.
local transition = require "std.lib.transition"

local campaign = {}

---@return Campaign?
local function find()
  local actor = world.with("Campaign")[1]
  return actor and actor:get("Campaign")
end

---As `world.load_level`, but first comes any level that is inserted before that one.
---@param level string
---@param options? { carry?: ActorId[], at?: string, transition?: TransitionLook }
function campaign.enter(level, options)
  local keeper, given = find(), options or {}
  if keeper then return keeper:enter(level, given) end
  transition.load_level(level,
    { carry = given.carry, at = given.at, transition = given.transition or "none" })
end

---In an inserted level: the one that it was put before.
---@return string?
function campaign.way_on()
  local keeper = find()
  local insertion = keeper and keeper:insertion_of(world.level())
  return insertion and insertion.before
end

return campaign
