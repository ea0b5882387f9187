local Canvas = require "art.lib.canvas"
local palette = require "art.lib.palette"
local read_grids = require "art.lib.grids"

---What Emberwell's pictures have in common.
local shared = {}

---@param name string
---@return table<string, art.Canvas>
function shared.grids(name) return read_grids(name, "art/emberwell/grids") end

---Outlines a figure, and stands it on a shadow at the foot of its frame.
---@param figure art.Canvas
---@param radius number The shadow's.
---@return art.Canvas
function shared.grounded(figure, radius)
  local depth = math.max(2, radius / 3)
  return figure:blank()
    :ellipse(figure.width / 2, figure.height - depth, radius, depth, palette.fade("k", 0.4))
    :stamp(figure:outline())
end

---Someone on two legs, in a frame of 16 by 20.
---@param head art.Canvas
---@param body art.Canvas
---@param stride integer The leg that is lifted: -1, 1, or 0 for neither.
---@param bob integer Pixels that the head sinks.
---@param boots? string
---@return art.Canvas
function shared.walker(head, body, stride, bob, boots)
  local figure, hop = Canvas.new(16, 20), math.abs(stride)
  for side = -1, 1, 2 do
    figure:rect(7 + side * 2, 14, 2, side == stride and 2 or 4, boots or "a")
  end
  return shared.grounded(figure:stamp(body, 2, 11 - hop):stamp(head, 2, 2 + bob - hop), 6)
end

---@param paint art.Paint The face, 42 pixels square.
---@return art.Canvas
function shared.portrait(paint)
  return Canvas.new(42, 42):fill("K"):ellipse(21, 24, 19, 19, "1"):fill(paint):framed()
end

---@param phase number
---@return art.Canvas
function shared.flame(phase)
  local flame = Canvas.new(14, 18)
  for layer = 1, 4 do
    local tip_x, tip_y = 7 + math.sin(phase + layer) * 2, layer * 2.4 + math.cos(phase * 2)
    flame:stroke({ 7, 12 + layer * 0.4, tip_x, tip_y }, 6 - layer * 1.1, 0.6,
      palette.step("ROyw", layer))
  end
  return flame
end

---The sixteen frames that a tileset starts with. `paint` is told which sides have no neighbour.
---@param paint fun(tile: art.Canvas, open: table<"top"|"right"|"bottom"|"left", boolean>)
---@return art.Canvas[]
function shared.joining_tiles(paint)
  local frames = {}
  for joins = 0, 15 do
    frames[joins + 1] = Canvas.new(16, 16)
    paint(frames[joins + 1], {
      top = joins & 1 == 0, right = joins & 2 == 0, bottom = joins & 4 == 0, left = joins & 8 == 0,
    })
  end
  return frames
end

---Paints courses of bricks, each in a shade of its own.
---@param ramp string Mortar, two shades of brick, and the lit edge.
---@param width integer
---@param height integer
---@return fun(x: integer, y: integer): art.Colour
function shared.bricks(ramp, width, height)
  return function(x, y)
    local row = y // height
    local along = x + row % 2 * width // 2
    if y % height == height - 1 or along % width == width - 1 then return palette.step(ramp, 1) end
    local shade = (along // width * 2 + row) % 3 == 0 and 2 or 3
    return palette.step(ramp, y % height == 0 and shade + 1 or shade)
  end
end

return shared
