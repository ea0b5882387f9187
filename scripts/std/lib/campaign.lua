---Goes from level to level by way of those that the game's Campaign inserts. Without a Campaign,
---it goes straight there.
local campaign = {}

---@return Campaign?
local function find()
  local actor = world.with("Campaign")[1]
  return actor and actor:get("Campaign")
end

---As `world.load_level`, but first comes any level that is inserted before that one.
---@param level string
---@param options? { carry?: ActorId[], at?: string }
function campaign.enter(level, options)
  local keeper = find()
  if keeper then return keeper:enter(level, options or {}) end
  world.load_level(level, options)
end

---In an inserted level: the one that it was put before.
---@return string?
function campaign.way_on()
  local keeper = find()
  local insertion = keeper and keeper:insertion_of(world.level())
  return insertion and insertion.before
end

return campaign
