-- Pickups, shots and the moving parts of levels.
local Canvas = require "art.lib.canvas"
local output = require "art.lib.output"
local parts = require "art.lib.grids" "props"

local sin, cos = math.sin, math.cos

---@param frame art.Canvas
---@param part art.Canvas
---@param bob? number
local function centre(frame, part, bob)
  local left, top = (frame.width - part.width) // 2, (frame.height - part.height) // 2
  return frame:stamp(part, left, top + math.floor((bob or 0) + 0.5)):outline()
end

for _, name in ipairs { "heart", "gem", "key", "chilli" } do
  output.animation("items/" .. name, 16, 16, 8, function(frame, number, phase)
    local shiny = parts[name]:blank():stamp(parts[name]):repaint(function(x, y)
      return (x + y) // 2 == number * 3 - 1 and "w" or nil
    end)
    centre(frame, shiny, sin(phase) * 1.2)
  end)
end

output.animation("items/coin", 12, 12, 6, function(frame, number)
  local radius = ({ 5, 4, 2.6, 1.2, 2.6, 4 })[number]
  frame:ellipse(6, 6, radius, 5, "y"):bevel("dyY")
  if radius > 2 then
    frame:ellipse(6, 6, radius - 1.9, 3.1, "d"):ellipse(6.6, 6.6, radius - 2.1, 2.7, "y")
    frame:set(7 - radius, 3, "w")
  end
  frame:outline("b")
end)

output.animation("items/knives", 18, 18, 4, function(frame, _, phase)
  local knife = frame:blank():stamp(parts.knife, 2, 7):turned(-45)
  frame:stamp(knife:blank():stamp(knife):outline(), -1, sin(phase) - 0.5)
  frame:stamp(knife:outline(), 2, sin(phase) + 1.5)
end)

output.animation("items/pearl", 28, 28, 8, function(frame, _, phase)
  frame:stamp(frame:blank():ball(14, 14, 7, 7, "PhJww"):outline("V"))
  for ray = 0, 3 do
    local angle = phase / 4 + ray * math.pi / 2
    frame:line({ 14 + cos(angle) * 10, 14 + sin(angle) * 10, 14 + cos(angle) * 12.5,
      14 + sin(angle) * 12.5 }, "Y")
  end
end)

output.image("items/knife", Canvas.new(16, 6):stamp(parts.knife, 1, 1):outline())
output.image("items/cannonball", Canvas.new(10, 10):ball(5, 5, 4, 4, "rROyw"):outline())

output.animation("items/bomb", 14, 16, 2, function(frame, number)
  frame:ball(7, 10, 4.6, 4.6, number == 1 and "K1123" or "mrRRs"):rect(7, 4, 2, 2, "3"):outline()
  frame:set(9, 3, "n"):ellipse(10.5, 2.5, 0.6 + number / 2, 0.6 + number / 2, "y"):set(10, 2, "w")
end)

---@param size integer
---@return art.Canvas
local function crate(size)
  local last = size - 2
  local box = Canvas.new(size, size):rect(1, 1, last, last, function(x)
    return x % 4 == 0 and "b" or "B"
  end)
  box:stamp(box:blank():stroke({ 3, last - 1, last - 1, 3 }, 1.5, 1.5, "t"):bevel("ttn")
    :outline("a"))
  local rim = box:blank():rect(1, 1, last, last, "t"):rect(3, 3, last - 4, last - 4, false)
  box:stamp(rim:bevel("Btn"):outline("a"))
  for corner = 0, 3 do
    local iron = corner < 2 and "4" or "2"
    box:rect(1 + corner % 2 * (last - 2), 1 + corner // 2 * (last - 2), 2, 2, iron)
  end
  return box:outline()
end
output.image("props/crate", crate(16))
output.image("props/big_crate", crate(24))

output.image("props/sign", Canvas.new(20, 16):stamp(parts.sign, 1, 2):outline())

output.animation("props/keg", 16, 16, 2, function(frame, number)
  centre(frame, number == 1 and parts.keg or parts.keg:recoloured("mrRs", "OyYw"))
end)

output.animation("props/chest", 20, 17, 2, function(frame, number)
  centre(frame, number == 1 and parts.chest or parts.chest_open)
end)

-- A drum of stretched sailcloth on a coil: 1 at rest, 2-4 bouncing.
output.animation("props/spring", 20, 20, 4, function(frame, number)
  local top = ({ 9, 13, 1, 6 })[number]
  for turn = 0, 2 do
    local y = top + 4 + (12 - top) * turn / 3
    frame:line({ 6, y, 13, y + (12 - top) / 6 }, "4")
    frame:line({ 13, y + (12 - top) / 6, 6, y + (12 - top) / 3 }, "2")
  end
  frame:stamp(frame:blank():rect(3, 17, 14, 2, "B"):bevel("bBt"))
  frame:stamp(frame:blank():stroke({ 4, top + 2, 16, top + 2 }, 2.2, 2.2, "R"):bevel("rRs"))
  frame:repaint(function(x, y) return y < top + 3 and x % 6 < 2 and "w" or nil end):outline()
end)

output.animation("props/raft", 48, 10, 1, function(frame)
  frame:rect(1, 1, 46, 6, "t"):rect(5, 7, 38, 2, "t"):bevel("Btn", 3):repaint(function(x, y)
    if x == 7 or x == 9 or x == 38 or x == 40 then return y < 5 and "c" or "n" end
    return (x % 16 == 15 and x < 40 or y == 3 and x % 7 < 2) and "B" or nil
  end)
  frame:outline()
end)

-- A plank of bleached driftwood: 1 whole, 2-3 shaking.
output.animation("props/plank", 18, 10, 3, function(frame, number)
  local shift = ({ 0, -0.5, 1 })[number]
  frame:polygon({ 1, 1, 17, 1, 17, 5, 13, 7, 10, 5, 6, 8, 1, 5 }, "4"):bevel("34w", 2)
  frame:line({ 8, 1, 7, 3, 9, 5 }, "1"):line({ 13, 2, 14, 4 }, "1"):outline()
  frame.pixels = frame:blank():stamp(frame, shift, number == 2 and 1 or 0).pixels
end)

output.animation("props/conveyor", 64, 16, 4, function(frame, number)
  frame:stroke({ 8, 8, 56, 8 }, 7.2, 7.2, "K"):repaint(function(x, y)
    local slat = (y < 8 and x - number * 2 or x + number * 2) % 8 < 4
    if y < 4 then return slat and "y" or "2" end
    return y > 12 and (slat and "d" or "1") or nil
  end)
  for x = 8, 56, 12 do
    local angle = number * math.pi / 4
    frame:ball(x, 8.5, 4, 4, "1234")
    frame:line({ x - cos(angle) * 3, 8 - sin(angle) * 3, x + cos(angle) * 3, 8 + sin(angle) * 3 },
      "K")
  end
  frame:outline()
end)

output.animation("props/lever", 20, 18, 2, function(frame, number)
  local x = number == 1 and 4.5 or 15.5
  frame:stroke({ 10, 14, x, 5 }, 1, 1, "t"):ball(x, 4, 2.6, 2.6, number == 1 and "rRs" or "gGl")
  frame:ball(10, 17, 7, 5, "1234"):rect(0, 17, 20, 1, false):rect(9, 14, 2, 2, "y"):outline()
end)

output.animation("props/plate", 16, 16, 2, function(frame, number)
  frame:rect(1, 2, 14, 13, "K")
  local slab = frame:blank():rect(2, number + 1, 12, 13 - number, "y")
  frame:stamp(slab:bevel(number == 1 and "dyY" or "qQx", 3 - number))
  frame:ellipse(8, 6.5 + number, 2.5, 2.5, number == 1 and "d" or "J")
end)

-- Gates, of boards with studded bands: 1 shut, 2-4 rising.
for name, bands in pairs { gate = "234", locked_gate = "dyY" } do
  local gate = Canvas.new(16, 48):rect(1, 0, 14, 43, function(x)
    return x % 5 == 0 and "m" or x % 5 == 1 and "R" or "r"
  end)
  for x = 1, 11, 5 do
    gate:polygon({ x, 43, x + 4, 43, x + 2, 48 }, bands:sub(3, 3))
  end
  for _, y in ipairs { 5, 37 } do
    local band = gate:blank():rect(1, y, 14, 6, bands:sub(2, 2)):bevel(bands)
    gate:stamp(band:set(3, y + 2, "k"):set(8, y + 2, "k"):set(12, y + 2, "k"))
  end
  local badge = name == "gate" and parts.skull or parts.lock
  gate:stamp(Canvas.new(10, 10):stamp(badge, 1, 1):outline(), 3, 19):outline()
  output.animation("props/" .. name, 16, 48, 4, function(frame, number)
    frame:stamp(gate, 0, -({ 0, 12, 28, 42 })[number])
  end)
end

-- Checkpoint: 1 furled, 2-5 flying.
output.animation("props/flag", 40, 40, 5, function(frame, number)
  local cloth = frame:blank()
  if number == 1 then
    cloth:polygon({ 21, 19, 25, 23, 27, 33, 21, 31 }, "2"):bevel("123")
  else
    local flat = frame:blank():polygon({ 21, 6, 39, 6, 35, 12, 39, 18, 21, 18 }, "R")
    flat:bevel("rRs", 2):stamp(parts.skull, 24, 8):fill(function(x, y)
      local ripple = sin(x * 0.45 - number * math.pi / 2) * (x - 21) / 10
      cloth:set(x, y + ripple + 0.5, flat:get(x, y) or false)
    end)
  end
  frame:stamp(cloth):rect(19, 4, 1, 34, "n"):rect(20, 4, 1, 34, "B"):ball(20, 3.5, 2.3, 2.3, "dyY")
  frame:ball(20, 40, 6, 4.5, "1234"):outline()
end)

output.animation("props/doorway", 44, 48, 1, function(frame)
  frame:ellipse(22, 22, 21, 21, "3"):rect(1, 22, 42, 26, "3"):bevel("234", 2):repaint(function(x, y)
    local joint = y > 22 and y % 8 == 0 or y <= 22
      and math.deg(math.atan(22 - y, x - 21.5)) % 26 < 3
    return joint and "1" or nil
  end)
  for step, colour in ipairs { "1", "K", "v", "k" } do
    local radius = 16.5 - step * 1.8
    frame:ellipse(22, 22 + step, radius, radius, colour)
      :rect(22.5 - radius, 22 + step, radius * 2, 26, colour)
  end
  frame:stamp(Canvas.new(9, 9):stamp(parts.skull, 1, 1):outline(), 18, 1):outline()
end)

output.animation("props/stalactite", 12, 20, 1, function(frame)
  frame:polygon({ 1, 1, 11, 1, 9, 9, 6.5, 19, 3, 8 }, "P"):bevel("pPh", 3)
  frame:line({ 4, 2, 5, 11 }, "h"):outline()
end)

-- Floor spikes for the vault: 1 down, 2 about to rise, 3 up.
output.animation("props/trap", 16, 16, 3, function(frame, number)
  frame:rect(1, 1, 14, 14, "1"):bevel("K12")
  for spike = 0, 3 do
    local x, y = 3 + spike % 2 * 7, 5 + spike // 2 * 7
    local height = ({ 0, 2, 6 })[number]
    frame:rect(x, y, 3, 2, "k"):rect(x, y + 1 - height // 2, 3, height // 2, "3")
    frame:rect(x + 1, y + 1 - height, 1, height, "w")
  end
end)

local barricade = Canvas.new(18, 48):rect(6, 0, 6, 48, "B"):bevel("bBt", 3):outline()
for board = 0, 4 do
  local y, tilt = 6 + board * 9, board % 2 * 4 - 2
  local wood = barricade:blank():stroke({ 3, y - tilt, 15, y + tilt }, 2.3, 2.3, "t"):bevel("Btn")
  barricade:stamp(wood:set(9, y, "a"):outline())
end
output.image("props/barricade", barricade)
