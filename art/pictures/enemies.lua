-- The rank and file. The last frame of each sheet shows the creature hurt.
local output = require "art.lib.output"
local parts = require "art.lib.grids" "enemies"
local pattern = require "art.lib.pattern"
local puppet = require "art.lib.puppet"

local sin, cos = math.sin, math.cos

---@param frame art.Canvas
---@param x number
---@param y number
---@param hurt boolean
local function eye(frame, x, y, hurt)
  frame:stamp(hurt and parts.eye:recoloured("k", "w") or parts.eye, x, y)
  if hurt then frame:rect(x, y + 2, 4, 1, "k") end
end

-- Crab: 1-4 walk.
output.animation("enemies/crab", 28, 20, 5, function(frame, number)
  local phase, hurt = number * math.pi / 2, number == 5
  local y = hurt and 14 or 12 + number % 2
  for pair = 0, 2 do
    for side = -1, 1, 2 do
      local lift = math.max(0, sin(phase + pair * 2 + side)) * 2
      local x = 13.5 + side * (3 + pair * 2.5)
      frame:line({ 13.5 + side * 2, y + 1, x + side, y + 3 - lift, x + side, 18 - lift }, "r")
    end
  end
  frame:rect(11, y - 7, 1, 4, "r"):rect(17, y - 7, 1, 4, "r"):ball(14, y, 7.5, 4.6, "rRRs")
  eye(frame, 9, y - 9, hurt)
  eye(frame, 15, y - 9, hurt)
  frame:line({ 13, y + 1, 14, y, 16, y, 17, y + 1 }, "m"):outline()
  for side = -1, 1, 2 do
    local x, top = 14 + side * 9.5, y - 3 + sin(phase) * side
    local claw = frame:blank():ball(x, top, 3.3, 3.8, "rRRs")
    claw:polygon({ x, top + 1, x - 1.2, top - 5, x + 1.6 + number % 2, top - 5 }, false)
    frame:stamp(claw:outline())
  end
end)

-- Gull: 1-4 flap, 5 dive.
output.animation("enemies/gull", 32, 28, 6, function(frame, number)
  local tip = ({ -11, -4, 9, 3, -5, -9 })[number]
  local sweep = number == 5 and -6 or 0
  frame:polygon({ 14, 14, 20, 14, 20 + sweep, 13 + tip * 0.9, 15 + sweep, 13 + tip }, "3")
  frame:stamp(number == 6 and parts.gull_body:recoloured("R", "w") or parts.gull_body, 5, 9)
  local outline = { 11, 15, 18, 15, 17 + sweep, 14 + tip * 0.6, 7 + sweep, 14 + tip }
  local wing = frame:blank():polygon(outline, "4"):bevel("34w")
  wing:repaint(function(x) return x < 11 + sweep and "1" or nil end)
  frame:stamp(wing:outline("2")):outline()
  if number == 5 then frame.pixels = frame:turned(28).pixels end
end)

-- Pufferfish: 1-2 slim, 3-4 puffed up.
output.animation("enemies/puffer", 26, 26, 5, function(frame, number)
  local radius, flap = number <= 2 and 5 or 8, number % 2 * 2 - 1
  frame:polygon({ 8, 13, 1, 9 + flap, 3, 13, 1, 17 + flap }, "O")
  for angle = 0, radius > 5 and 330 or -1, 30 do
    frame:line({ 12.9, 12.9, pattern.reach(12.9, 12.9, angle + 15, 11 + number % 2) }, "c")
  end
  frame:ball(13, 13, math.max(7, radius), radius, "dyyY")
  frame:repaint(function(x, y)
    local inside = (x - 12.5) ^ 2 + (y - 12.5) ^ 2 < 46
    if inside and y > 14 then return y > 17 and "n" or "c" end
    return inside and y < 12 and (x + y * 2) % 5 == 0 and y % 2 == 0 and "o" or nil
  end)
  frame:polygon({ 13, 14, 8, 12 + flap, 8, 17 + flap }, "O"):rect(19, 14, 3, 2, "R")
  eye(frame, 15, 9, number == 5)
  frame:line({ 15, 8, 18, 9 }, "b"):outline()
end)

-- Bat: 1-4 flap, 5 asleep.
output.animation("enemies/bat", 32, 24, 6, function(frame, number)
  if number == 5 then
    frame:stamp(parts.bat_asleep, 12, 4):outline()
    return
  end
  local tip = ({ -9, -3, 6, 1, 0, -7 })[number]
  local wrist = 9 + tip * 0.7
  local wing = frame:blank()
  wing:polygon({ 19, 11, 25, wrist, 31, 12 + tip, 27, 13 + tip * 0.5, 25, 16 + tip * 0.5, 22, 14,
    19, 17 }, "p")
  wing:line({ 19, 11, 25, wrist, 30, 11 + tip }, "P"):line({ 25, wrist + 1, 25, 15 + tip / 2 }, "V")
  frame:stamp(wing):stamp(wing:scaled(-1, 1), 1, 0)
  frame:stamp(number == 6 and parts.bat_body:recoloured("Y", "k") or parts.bat_body, 12, 6)
    :outline()
end)

-- Jellyfish: 1-6 pulse.
output.animation("enemies/jelly", 22, 26, 7, function(frame, number)
  local phase = number * math.pi / 3
  for strand = 0, 3 do
    for y = 11, 21 + strand % 2 * 2 do
      frame:set(6.5 + strand * 3 + sin(y * 0.6 - phase + strand), y, y > 19 and "Y" or "x")
    end
  end
  local bell = frame:blank():ball(11, 10, 8 + sin(phase), 8 - sin(phase), "qQxxJ")
  bell:rect(0, 13, 22, 13, false):repaint(function(x, y)
    return y == 12 and (x % 3 == 0 and "Q" or "J") or nil
  end)
  local open = number == 7 and 1 or 3
  frame:stamp(bell):rect(8, 10 - open, 2, open, "u"):rect(14, 10 - open, 2, open, "u"):outline("u")
end)

-- Cannon: 1 ready, 2-3 recoil.
output.animation("enemies/cannon", 32, 20, 4, function(frame, number)
  local back = ({ 0, 4, 2, 1 })[number]
  local barrel = frame:blank():stroke({ 11 - back, 8, 24 - back, 8 }, 5, 3.6, "1")
  barrel:ellipse(6.5 - back, 8, 2, 2, "1"):rect(26 - back, 3, 3, 10, "1"):bevel("124", 3)
  barrel:rect(9 - back, 5, 15, 1, "3"):repaint(function(x, y)
    return x == 15 - back and (y < 8 and "y" or "d") or nil
  end)
  frame:stamp(barrel:outline())
  frame:stamp(frame:blank():polygon({ 5, 17, 8, 11, 21, 11, 24, 17 }, "B"):bevel("bBt"):outline())
  for x = 9, 20, 11 do
    frame:stamp(frame:blank():ball(x + 0.5, 15.5, 3.5, 3.5, "bBt"):set(x, 15, "y"):outline())
  end
end)

local STAND, WIDE = { -3, 0, 2, 0 }, { -5, 0, 5, 0 }

---1-6 walk, then the poses given.
---@param figure art.Figure
---@param blade number?
---@param others art.Pose[]
---@return art.Canvas[]
local function pirate(figure, blade, others)
  local poses = {}
  for number = 1, 6 do
    poses[number] = puppet.step(number, 6, 3.5)
    poses[number].blade = blade
    if blade then poses[number].hands = { 3, -8, -3 + cos(number) * 2, -8 } end
  end
  return puppet.frames(figure, table.move(others, 1, #others, 7, poses))
end

-- Skeleton: 7-8 wind up, 9-10 slash.
output.sheet("enemies/skeleton", pirate({
  parts = { head = parts.skull, ouch = parts.skull_ouch, torso = parts.ribs },
  leg = "3w", boot = "ab", sleeve = "3w", hand = "w", limb = 0.9,
}, -25, {
  { feet = STAND, hands = { -6, -14, 5, -9 }, lean = -1, blade = -105 },
  { feet = WIDE, hands = { -8, -14, 6, -10 }, lean = -2, blade = -140 },
  { feet = WIDE, hands = { 8, -10, -6, -9 }, lean = 2, drop = 1, blade = 0, swish = { -95, 15 } },
  { feet = WIDE, hands = { 6, -8, -6, -10 }, lean = 3, drop = 1, blade = 22 },
  { feet = WIDE, hands = { -7, -12, 7, -12 }, lean = -2, blade = -150, head = "ouch" },
}))

-- Rat: 7-8 wind up, 9-10 throw.
output.sheet("enemies/rat", pirate({
  parts = { head = parts.rat, ouch = parts.rat_ouch, torso = parts.jersey },
  leg = "uU", boot = "Ph", sleeve = "23", hand = "h", limb = 1.3,
  extras = function(frame, pose, x, y)
    frame:line(pattern.curve { x - 4, y, x - 14, y + 3, x - 11 + sin(pose.sway or 0) * 2, y - 7 },
      "P")
    if pose.hands[2] < -13 then
      frame:ball(x + pose.hands[1] - 2, y + pose.hands[2] + 3, 3.5, 3.5, "K13")
      frame:rect(x + pose.hands[1] - 3, y + pose.hands[2] - 2, 2, 2, "y")
    end
  end,
}, nil, {
  { feet = STAND, hands = { -8, -14, 6, -9 }, lean = -1 },
  { feet = WIDE, hands = { -9, -16, 7, -11 }, lean = -2 },
  { feet = WIDE, hands = { 8, -12, -6, -9 }, lean = 2 },
  { feet = WIDE, hands = { 5, -7, -5, -9 }, lean = 1, drop = 1 },
  { feet = WIDE, hands = { -7, -12, 7, -12 }, lean = -2, head = "ouch" },
}))
