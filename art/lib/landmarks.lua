local Canvas = require "art.lib.canvas"
local palette = require "art.lib.palette"
local pattern = require "art.lib.pattern"
local skull = require "art.lib.grids" "props".skull

---Large things that stand both in levels and, hazed, in the backdrops.
local landmarks = {}

---@param canvas art.Canvas
---@param x number
---@param y number
---@param angle number
---@param length number
---@param ramp string
local function frond(canvas, x, y, angle, length, ramp)
  local bend_x, bend_y = pattern.reach(x, y, angle, length * 0.7)
  local tip_x, tip_y = pattern.reach(x, y, angle, length)
  local spine = pattern.curve { x, y, bend_x, bend_y - length * 0.2, tip_x, tip_y + length * 0.4 }
  local leaf = canvas:blank():stroke(spine, length / 12, 0.8, "G")
  for at = 5, #spine - 2, 2 do
    local drop = math.sin(at / #spine * math.pi) * length * (at % 4 == 1 and 0.3 or 0.16)
    leaf:stroke({ spine[at], spine[at + 1], spine[at] + (tip_x - x) / 14, spine[at + 1] + drop },
      1.4, 0.6, "G")
  end
  canvas:stamp(leaf:bevel(ramp, 3):outline("e"))
end

---@param height integer
---@param lean number
---@param sway? number Degrees.
---@return art.Canvas
function landmarks.palm(height, lean, sway)
  local size = 14 + height // 5
  local canvas = Canvas.new(size * 3, height)
  local foot = size * 1.5
  local x, y = foot + lean, size * 0.8
  canvas:stroke(pattern.curve { foot, height, foot - lean * 0.6, height / 2, x, y }, size / 7,
    size / 12, "t")
  canvas:repaint(function(px, py)
    local shade = not canvas:get(px + 2, py) and 2 or not canvas:get(px - 1, py) and 4 or 3
    return palette.step("bBtn", shade - (py % 5 == 0 and 1 or 0))
  end)
  canvas:outline("a")
  for _, angle in ipairs { -110, -70, 175, 5 } do
    frond(canvas, x, y, angle + (sway or 0), size * 0.9, "egG")
  end
  for nut = -1, 1 do
    canvas:ball(x + nut * size / 8, y + size / 5 - nut * nut * 2, size / 10, size / 10, "abB")
  end
  for _, angle in ipairs { -150, -30 } do
    frond(canvas, x, y, angle + (sway or 0), size, "gGl")
  end
  return canvas
end

---@param size integer
---@param ramp string
---@return art.Canvas
function landmarks.crystals(size, ramp)
  local canvas = Canvas.new(size, size)
  for _, shard in ipairs { { -122, 0.7 }, { -58, 0.75 }, { -93, 0.97 }, { -150, 0.42 },
    { -35, 0.4 } } do
    local tip_x, tip_y = pattern.reach(size / 2, size, shard[1], size * shard[2])
    local neck_x, neck_y = pattern.reach(size / 2, size, shard[1], size * shard[2] * 0.75)
    local layer = canvas:blank()
    for side = -1, 1, 2 do
      local dx, dy = pattern.reach(0, 0, shard[1] + side * 90, size / 8)
      layer:polygon({ size / 2, size, tip_x, tip_y, neck_x + dx, neck_y + dy, size / 2 + dx * 0.7,
        size + dy }, palette.step(ramp, side < 0 and 3 or 2))
    end
    layer:line({ neck_x, neck_y, tip_x, tip_y + 1 }, palette.step(ramp, 4))
    canvas:stamp(layer:outline(palette.step(ramp, 1)))
  end
  return canvas
end

---@param height integer
---@param lit boolean
---@return art.Canvas
function landmarks.lighthouse(height, lit)
  local unit = height / 20
  local canvas = Canvas.new(math.ceil(unit * 8), height)
  local x = canvas.width // 2
  canvas:polygon({ x - unit * 3, height, x - unit * 1.8, unit * 6, x + unit * 1.8, unit * 6,
    x + unit * 3, height }, "w")
  canvas:repaint(function(px, py)
    local ramp = (py + (px - x) / 3) // (unit * 2.6) % 2 == 0 and "sRr" or "w43"
    return palette.step(ramp, px < x - unit and 1 or px < x + unit and 2 or 3)
  end)
  canvas:rect(x - unit * 1.4, unit * 3, unit * 2.8 + 1, unit * 3, lit and "Y" or "u")
  canvas:ellipse(x, unit * 4.4, unit * 0.8, unit * 0.8, lit and "w" or "k")
  canvas:polygon({ x - unit * 2.2, unit * 3.2, x, unit * 0.5, x + unit * 2.2, unit * 3.2 }, "r")
  canvas:rect(x - unit * 2.6, unit * 5.6, unit * 5.2 + 1, math.max(1, unit * 0.7), "1")
  for floor = 9, 17, 4 do
    canvas:rect(x - unit * 0.4, unit * floor, unit * 0.9, unit * 1.4, lit and "y" or "K")
  end
  return canvas:outline("K")
end

---A mast with one black sail.
---@param width integer
---@param height integer
---@return art.Canvas
function landmarks.mast(width, height)
  local canvas, x = Canvas.new(width, height), width // 2
  local top, depth, thick = height * 0.14, height * 0.42, math.max(1, width // 24)
  for side = -1, 1, 2 do
    canvas:line({ x, 2, x + side * (x - 3), top, x + side * x * 0.7, height }, "a")
  end
  canvas:rect(x - thick, 0, thick * 2, height, function(px, py)
    if py % 24 < 2 and thick > 1 then return px < x and "3" or "1" end
    return px < x - 1 and "t" or px < x + thick - 1 and "B" or "b"
  end)
  local sail = canvas:blank():fill(function(px, py)
    local down = (py - top) / depth
    local across = (px - x - math.sin(down * math.pi) * width * 0.05)
      / (width * (0.38 + down * 0.04))
    if down < 0 or math.abs(across) > 1 or down > 0.86 + across * across * 0.14 then return nil end
    if across * 4 % 1 < 4 / width * 2 then return "K" end
    return across + down * 0.6 + pattern.dither(px, py) * 0.2 < 0.2 and "1" or "K"
  end)
  local zoom = width // 26
  sail:rect(x - zoom * 2, top + depth * 0.2, zoom * 7, zoom * 7, function(px, py)
    return skull:get((px - x + zoom * 2) / zoom, (py - (top + depth * 0.2) // 1) / zoom)
  end)
  sail:rect(2, top - thick, width - 4, thick, "B")
  return canvas:stamp(sail:outline())
end

return landmarks
