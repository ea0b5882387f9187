---Repeatable chance, curves and dithering.
local pattern = {}

local BAYER = { 0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5 }

---A number from 0 to 1 that depends only on the arguments.
---@param first integer
---@param second? integer
---@return number
function pattern.chance(first, second)
  local bits = first * 374761393 + (second or 0) * 668265263 + 1442695041 & 0xffffffff
  bits = (bits ~ bits >> 13) * 1274126177 & 0xffffffff
  return (bits ~ bits >> 16) / 0x100000000
end

---Smooth hills from 0 to 1, `count` of them in each `period`.
---@param x number
---@param period number
---@param count integer
---@param seed integer
---@return number
function pattern.hills(x, period, count, seed)
  local along = x / period * count
  local left = math.floor(along)
  local blend = (1 - math.cos((along - left) * math.pi)) / 2
  return pattern.chance(left % count, seed) * (1 - blend)
    + pattern.chance((left + 1) % count, seed) * blend
end

---The threshold, from 0 to 1, of an ordered dither.
---@param x integer
---@param y integer
---@return number
function pattern.dither(x, y) return (BAYER[y % 4 * 4 + x % 4 + 1] + 0.5) / 16 end

---The points of a curve from x1, y1 to x3, y3 that bends towards x2, y2.
---@param controls number[]
---@return number[]
function pattern.curve(controls)
  local points = {}
  for step = 0, 12 do
    local t = step / 12
    for axis = 1, 2 do
      local from, bend, to = controls[axis], controls[axis + 2], controls[axis + 4]
      points[#points + 1] = (1 - t) ^ 2 * from + 2 * t * (1 - t) * bend + t ^ 2 * to
    end
  end
  return points
end

---The point `length` away from x, y, at an angle clockwise from the right.
---@param x number
---@param y number
---@param degrees number
---@param length number
---@return number x, number y
function pattern.reach(x, y, degrees, length)
  return x + math.cos(math.rad(degrees)) * length, y + math.sin(math.rad(degrees)) * length
end

return pattern
