---Small sums that several components need.
local maths = {}

---@param value number
---@param low number
---@param high number
---@return number
function maths.clamp(value, low, high)
  return math.max(low, math.min(value, high))
end

---Moves a value towards a goal by no more than `step`.
---@param value number
---@param goal number
---@param step number
---@return number
function maths.approach(value, goal, step)
  if value < goal then return math.min(value + step, goal) end
  return math.max(value - step, goal)
end

---@param x number
---@param y number
---@return number dx With a length of 1, or 0.
---@return number dy
---@return number length
function maths.direction(x, y)
  local length = math.sqrt(x * x + y * y)
  if length == 0 then return 0, 0, 0 end
  return x / length, y / length, length
end

---Turns a direction clockwise on the screen.
---@param x number
---@param y number
---@param degrees number
---@return number x
---@return number y
function maths.rotate(x, y, degrees)
  local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
  return x * cos - y * sin, x * sin + y * cos
end

---A number from 0 to 1 that looks random but follows from its arguments. Effects use it so that
---adding one never changes what `math.random` gives the game.
---@param seed integer
---@param index integer
---@return number
function maths.noise(seed, index)
  local bits = (seed * 1000003 + index + 1) * 0x9E3779B97F4A7C15
  bits = (bits ~ (bits >> 32)) * 0xD6E8FEB86659FD93
  return ((bits ~ (bits >> 32)) & 0xFFFFFF) / 0x1000000
end

---@param list any[]
---@param item any
---@return boolean
function maths.contains(list, item)
  for index = 1, #list do
    if list[index] == item then return true end
  end
  return false
end

return maths
