local palette = require "art.lib.palette"

---@alias art.Paint art.Colour|false|fun(x: integer, y: integer): art.Colour|false|nil

---A picture in memory, with 0,0 at the top left. Painting with `false` erases, and a paint function
---that answers nil leaves the pixel alone. Methods return the canvas, so that they chain.
---@class art.Canvas
---@field width integer
---@field height integer
---@field pixels table<integer, integer>
---@field wraps? boolean Painting past one side continues on the other.
local Canvas = {}
Canvas.__index = Canvas

local floor = math.floor

---@param width integer
---@param height integer
---@param wraps? boolean
---@return art.Canvas
function Canvas.new(width, height, wraps)
  return setmetatable({ width = width, height = height, pixels = {}, wraps = wraps }, Canvas)
end

---@return art.Canvas empty A clear canvas like this one.
function Canvas:blank() return Canvas.new(self.width, self.height, self.wraps) end

---@param x number
---@param y number
---@return integer? index Nil outside the canvas.
function Canvas:index(x, y)
  x, y = floor(x), floor(y)
  if self.wraps then x = x % self.width end
  if x < 0 or y < 0 or x >= self.width or y >= self.height then return nil end
  return y * self.width + x
end

---@param x number
---@param y number
---@return integer? rgba
function Canvas:get(x, y) return self.pixels[self:index(x, y)] end

---@param x number
---@param y number
---@param paint art.Paint
function Canvas:set(x, y, paint)
  local index = self:index(x, y)
  if not index then return self end
  local colour = paint --[[@as any]]
  if type(paint) == "function" then colour = paint(floor(x), floor(y)) end
  if colour ~= nil then self.pixels[index] = colour and palette.rgba(colour) or nil end
  return self
end

---@param left number
---@param top number
---@param width number
---@param height number
---@param paint art.Paint
function Canvas:rect(left, top, width, height, paint)
  for y = floor(top), floor(top + height) - 1 do
    for x = floor(left), floor(left + width) - 1 do
      self:set(x, y, paint)
    end
  end
  return self
end

---@param paint art.Paint
function Canvas:fill(paint) return self:rect(0, 0, self.width, self.height, paint) end

---@param cx number
---@param cy number
---@param rx number
---@param ry number
---@param paint art.Paint
function Canvas:ellipse(cx, cy, rx, ry, paint)
  for y = floor(cy - ry), floor(cy + ry) do
    for x = floor(cx - rx), floor(cx + rx) do
      if ((x + 0.5 - cx) / rx) ^ 2 + ((y + 0.5 - cy) / ry) ^ 2 <= 1 then self:set(x, y, paint) end
    end
  end
  return self
end

---An ellipse shaded as a ball that is lit from above and to the left.
---@param cx number
---@param cy number
---@param rx number
---@param ry number
---@param ramp string
function Canvas:ball(cx, cy, rx, ry, ramp)
  return self:ellipse(cx, cy, rx, ry, function(x, y)
    local nx, ny = (x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry
    local light = 1 - math.sqrt((nx + 0.3) ^ 2 + (ny + 0.5) ^ 2) / 1.6
    return palette.step(ramp, floor(light * #ramp + 1.1))
  end)
end

---A line one pixel wide through the points x1, y1, x2, y2 and so on.
---@param points number[]
---@param paint art.Paint
function Canvas:line(points, paint)
  for at = 1, #points - 3, 2 do
    local x, y = floor(points[at]), floor(points[at + 1])
    local dx, dy = floor(points[at + 2]) - x, floor(points[at + 3]) - y
    local steps = math.max(math.abs(dx), math.abs(dy), 1)
    for step = 0, steps do
      self:set(x + dx * step / steps + 0.5, y + dy * step / steps + 0.5, paint)
    end
  end
  return self
end

---A thick line whose radius goes from `first` to `last`.
---@param points number[]
---@param first number
---@param last number
---@param paint art.Paint
function Canvas:stroke(points, first, last, paint)
  local segments = #points // 2 - 1
  for segment = 0, segments - 1 do
    local x1, y1, x2, y2 = table.unpack(points, segment * 2 + 1, segment * 2 + 4)
    local steps = math.ceil(math.abs(x2 - x1) + math.abs(y2 - y1)) + 1
    for step = 0, steps do
      local along = step / steps
      local radius = first + (last - first) * (segment + along) / segments
      self:ellipse(x1 + (x2 - x1) * along, y1 + (y2 - y1) * along, radius, radius, paint)
    end
  end
  return self
end

---@param points number[]
---@param paint art.Paint
function Canvas:polygon(points, paint)
  for y = 0, self.height - 1 do
    local crossings = {}
    for at = 1, #points, 2 do
      local following = (at + 1) % #points + 1
      local x1, y1, x2, y2 = points[at], points[at + 1], points[following], points[following + 1]
      if (y1 <= y + 0.5) ~= (y2 <= y + 0.5) then
        crossings[#crossings + 1] = floor(x1 + (x2 - x1) * (y + 0.5 - y1) / (y2 - y1) + 0.5)
      end
    end
    table.sort(crossings)
    for at = 1, #crossings, 2 do
      self:rect(crossings[at], y, crossings[at + 1] - crossings[at], 1, paint)
    end
  end
  return self
end

---Lays another canvas over this one.
---@param source art.Canvas
---@param left? number
---@param top? number
function Canvas:stamp(source, left, top)
  left, top = floor(left or 0), floor(top or 0)
  return self:rect(left, top, source.width, source.height, function(x, y)
    return source:get(x - left, y - top)
  end)
end

---Paints only where there is paint already.
---@param paint fun(x: integer, y: integer, rgba: integer): art.Colour|false|nil
function Canvas:repaint(paint)
  return self:fill(function(x, y)
    local old = self:get(x, y)
    return old and paint(x, y, old)
  end)
end

---Lights the top edge of a flat shape and shades its lower right, `depth` pixels deep.
---@param ramp string Shade, body and light.
---@param depth? integer
function Canvas:bevel(ramp, depth)
  depth = depth or 1
  return self:repaint(function(x, y)
    if not self:get(x, y - 1) then return palette.step(ramp, 3) end
    local shaded = not self:get(x, y + depth) or not self:get(x + (depth + 1) // 2, y + depth // 2)
    return palette.step(ramp, shaded and 1 or 2)
  end)
end

---@param colour? art.Colour Ink, unless given.
function Canvas:outline(colour)
  local shape = self:blank():stamp(self)
  return self:fill(function(x, y)
    local beside = shape:get(x - 1, y) or shape:get(x + 1, y)
    if not shape:get(x, y) and (beside or shape:get(x, y - 1) or shape:get(x, y + 1)) then
      return colour or "k"
    end
  end)
end

---A copy that is a pixel larger on each side, for its outline.
function Canvas:framed()
  return Canvas.new(self.width + 2, self.height + 2):stamp(self, 1, 1):outline()
end

---A copy with each letter of `from` changed to the letter at the same place in `to`.
---@param from string
---@param to string
function Canvas:recoloured(from, to)
  local changes = {}
  for index = 1, #from do
    changes[palette.rgba(palette.step(from, index))] = palette.step(to, index)
  end
  return self:blank():stamp(self):repaint(function(_, _, rgba) return changes[rgba] end)
end

---Moves every colour towards another, as distance or dusk does.
---@param colour art.Colour
---@param amount number
function Canvas:haze(colour, amount)
  return self:repaint(function(_, _, rgba) return palette.mix(rgba, colour, amount) end)
end

---A copy scaled about the centre. A scale of -1 mirrors.
---@param sx number
---@param sy number
function Canvas:scaled(sx, sy)
  local cx, cy = self.width / 2, self.height / 2
  return self:blank():fill(function(x, y)
    return self:get(cx + (x + 0.5 - cx) / sx, cy + (y + 0.5 - cy) / sy)
  end)
end

---A copy turned clockwise about the centre.
---@param degrees number
function Canvas:turned(degrees)
  local cx, cy = self.width / 2, self.height / 2
  local sin, cos = math.sin(math.rad(degrees)), math.cos(math.rad(degrees))
  return self:blank():fill(function(x, y)
    local dx, dy = x + 0.5 - cx, y + 0.5 - cy
    return self:get(cx + dx * cos + dy * sin, cy - dx * sin + dy * cos)
  end)
end

return Canvas
