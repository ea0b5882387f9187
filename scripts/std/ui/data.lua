---Reaches into `world.data` by paths such as "hero.gold".
local data = {}

---@param path string
---@return any
function data.get(path)
  local value = world.data ---@type any
  for key in path:gmatch("[^.]+") do
    if type(value) ~= "table" then return nil end
    value = value[math.tointeger(key) or key]
  end
  return value
end

---Makes the tables on the way, if need be.
---@param path string
---@param value any
function data.set(path, value)
  local holder, last = world.data, nil
  for key in path:gmatch("[^.]+") do
    if last then
      holder[last] = holder[last] or {}
      holder = holder[last]
    end
    last = math.tointeger(key) or key
  end
  holder[last] = value
end

return data
