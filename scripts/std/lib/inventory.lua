---The player's score, lives, ammunition, keys and collectables. They are kept in `world.data`, so
---they outlive levels and saves hold them.
local inventory = {}

---@param name string
---@return table<string, number>
local function shelf(name)
  world.data[name] = world.data[name] or {}
  return world.data[name]
end

---@param points number
function inventory.add_score(points)
  world.data.score = (world.data.score or 0) + points
end

---@param count integer Negative takes some away.
function inventory.add_lives(count)
  world.data.lives = math.max((world.data.lives or 0) + count, 0)
end

---@param kind string
---@return number
function inventory.ammo(kind)
  return world.data.ammo and world.data.ammo[kind] or 0
end

---@param kind string
---@param count number Negative takes some away.
function inventory.add_ammo(kind, count)
  local most = shelf("max_ammo")[kind] or math.maxinteger
  shelf("ammo")[kind] = math.max(math.min(inventory.ammo(kind) + count, most), 0)
end

---Sets the most that can be carried of a kind, and how much there is if the game has just begun.
---@param kind string
---@param start integer
---@param most integer
function inventory.stock_ammo(kind, start, most)
  shelf("max_ammo")[kind] = most
  inventory.add_ammo(kind, shelf("ammo")[kind] and 0 or start)
end

---@param name string
function inventory.add_key(name)
  local keys = shelf("keys")
  keys[name] = (keys[name] or 0) + 1
end

---@param name string
---@return boolean used False without such a key.
function inventory.use_key(name)
  local keys = shelf("keys")
  local count = keys[name] or 0
  keys[name] = count > 1 and count - 1 or nil
  return count > 0
end

---@param name string
---@return integer
function inventory.collected(name)
  return world.data.collectables and world.data.collectables[name] or 0
end

---@param name string
---@param count integer Below zero, it spends them.
function inventory.collect(name, count)
  shelf("collectables")[name] = math.max(inventory.collected(name) + count, 0)
end

---Forgets everything, for a new game.
function inventory.reset()
  local data = world.data
  data.score, data.lives, data.ammo, data.max_ammo, data.keys = 0, nil, nil, nil, nil
  data.collectables = nil
end

return inventory
