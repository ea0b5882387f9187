-- What lives down the well, and the blows and shots of the fight.
local Canvas = require "art.lib.canvas"
local output = require "art.lib.output"
local pattern = require "art.lib.pattern"
local shared = require "art.emberwell.shared"

local parts = shared.grids "monsters"
local sin, cos = math.sin, math.cos

output.animation("monsters/slime", 16, 16, 6, function(frame, _, phase)
  local width, height = 5.6 - sin(phase), 4.4 + sin(phase)
  local middle = 14 - height - math.max(0, sin(phase)) * 2
  local slime = frame:blank():ball(8, middle, width, height, "gGGl"):rect(5, middle - 2, 1, 1, "w")
  slime:rect(7, middle - 1, 1, 2, "k"):rect(10, middle - 1, 1, 2, "k")
  frame:stamp(shared.grounded(slime, 6))
end)

output.animation("monsters/bat", 18, 20, 4, function(frame, number, phase)
  local wings = number <= 2 and parts.bat_up or parts.bat_down
  frame:stamp(shared.grounded(frame:blank():stamp(wings, 1, 3.5 + cos(phase) * 1.4), 4))
end)

output.animation("monsters/skeleton", 16, 20, 4, function(frame, number)
  local stride = ({ -1, 0, 1, 0 })[number]
  local ribs = parts.ribs:blank():stamp(parts.ribs, 0, -1):line({ 11, 2, 11, 0 }, "3")
  frame:stamp(shared.walker(parts.skull, ribs, stride, 1, "4"))
end)

output.animation("monsters/wraith", 16, 22, 6, function(frame, _, phase)
  frame:stamp(shared.grounded(frame:blank():stamp(parts.wraith, 2, 2.5 + sin(phase) * 1.4), 4))
end)

---@param frame art.Canvas
---@param phase number
---@param reach number Pixels that his hands are raised.
local function paint_king(frame, phase, reach)
  local king, top = frame:blank(), 6 + math.floor(sin(phase) * 1.5)
  local hem = { 13, top + 19, 35, top + 19, 42, top + 40 }
  for fold = 1, 8 do
    table.insert(hem, 42 - fold * 4.5)
    table.insert(hem, top + 41 - fold % 2 * 4 + sin(phase + fold) * 2)
  end
  king:polygon(hem, "V"):bevel("vVp", 4)
  king:polygon({ 20, top + 21, 28, top + 21, 30, top + 37, 18, top + 37 }, "k")
  for rib = 0, 3 do
    king:rect(20 + rib // 2, top + 24 + rib * 3, 8 - rib // 2 * 2, 1, "4")
  end
  king:ball(24, top + 29, 3, 3.5 + cos(phase) * 0.6, "ROyw")
  for side = -1, 1, 2 do
    local x, y = 24 + side * 19, top + 29 - reach + cos(phase) * 1.5
    king:stroke({ 24 + side * 10, top + 22, x, y }, 4, 3, "V"):ball(x, y, 3, 3, "34cw")
    king:ball(24 + side * 10, top + 20, 6, 4, "1234")
  end
  local head = frame:blank():ball(24, top + 12, 8, 7.5, "34cw"):rect(20, top + 17, 8, 4, "c")
  for side = -1, 1, 2 do
    head:ellipse(24 + side * 3.5, top + 13, 2.6, 2.4, "k"):rect(23 + side * 3, top + 12, 2, 2, "x")
    head:rect(23.5 + side * 2, top + 19, 1, 2, "1")
  end
  local crown = frame:blank():polygon({ 16, top + 8, 14, top - 2, 20, top + 3, 24, top - 4,
    28, top + 3, 34, top - 2, 32, top + 8 }, "y"):bevel("dyY"):rect(23, top + 3, 2, 3, "R")
  frame:stamp(shared.grounded(king:stamp(head:stamp(crown):outline()), 15))
end

output.animation("monsters/king", 48, 56, 8, function(frame, number, phase)
  paint_king(frame, number <= 6 and phase * 8 / 6 or phase, math.max(0, number - 6) * 9)
end)

-- A crescent that sweeps round to the right and thins away.
output.animation("effects/slash", 64, 64, 5, function(frame, number)
  local from, to = ({ -85, -80, -45, 10, 50 })[number], ({ -10, 65, 85, 88, 90 })[number]
  frame:fill(function(x, y)
    local degrees = math.deg(math.atan(y - 31.5, x - 31.5))
    local inwards = 29 - math.sqrt((x - 31.5) ^ 2 + ((y - 31.5) * 1.25) ^ 2)
    local along = (degrees - from) / (to - from)
    local thickness = sin(math.max(0, math.min(1, along)) ^ 1.6 * math.pi) * (15 - number * 2.2)
    if inwards < 0 or inwards >= thickness - 0.01 then return nil end
    return inwards < thickness * 0.55 and "w" or inwards < thickness * 0.8 and "J" or "I"
  end)
end)

for name, ramp in pairs { fireball = "ROyw", hex = "qQxw" } do
  output.animation("effects/" .. name, 16, 12, 4, function(frame, number, phase)
    for layer = 1, 4 do
      local radius = 5.6 - layer + pattern.chance(number, layer) * 0.6
      local from_tail = { 1 + layer * 2, 6 + sin(phase) * 1.5, 10, 6 }
      frame:stroke(from_tail, 0.6, radius, ramp:sub(layer, layer))
    end
  end)
end

output.animation("effects/flame", 14, 18, 6, function(frame, _, phase)
  frame:stamp(shared.flame(phase))
end)

local arrow = Canvas.new(10, 11):polygon({ 0, 0, 10, 5.5, 0, 11, 3, 5.5 }, "y"):bevel("OyY")
output.image("effects/arrow", arrow:framed())

local king = Canvas.new(48, 56)
paint_king(king, 0, 0)
output.image("monsters/king_portrait", shared.portrait(function(x, y)
  return king:get(x * 2 // 3 + 10, y * 2 // 3 + 2)
end))
