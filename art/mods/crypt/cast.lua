-- The crypt's dead, and the lights that they leave.
local Canvas = require "art.lib.canvas"
local folder = require "art.mods.crypt.folder"
local output = require "art.lib.output"
local parts = require "art.lib.grids" "crypt"
local puppet = require "art.lib.puppet"

local sin = math.sin
local BRACED, LUNGING = { -4, 0, 3, 0 }, { -6, 0, 6, 0 }

local knight = {
  parts = { head = parts.helm, ouch = parts.helm_ouch, torso = parts.mail },
  leg = "12", boot = "23", sleeve = "23", hand = "4", limb = 1.5,
}
local shield = Canvas.new(20, 20):stamp(parts.shield, 5, 3):outline()

---@param pose art.Pose
---@param lowered? boolean The shield hangs behind him.
---@return art.Canvas
local function knight_frame(pose, lowered)
  local figure = puppet.frame(knight, pose)
  if lowered then return figure:blank():stamp(shield:turned(50), 12, 21):stamp(figure) end
  return figure:stamp(shield, 27 + (pose.lean or 0), 21 + (pose.drop or 0))
end

-- Knight: 1-6 march, 7-8 wind up, 9-10 cut, 11 hurt, 12 stunned.
local knights = {}
for number = 1, 6 do
  local pose = puppet.step(number, 6, 3)
  pose.hands, pose.blade = { -5, -9, 5, -9 }, -112
  knights[number] = knight_frame(pose)
end
knights[7] = knight_frame { feet = BRACED, hands = { -6, -15, 5, -9 }, blade = -120 }
knights[8] = knight_frame { feet = LUNGING, hands = { -7, -17, 5, -9 }, lean = -2, blade = -155 }
knights[9] = knight_frame({ feet = LUNGING, hands = { 8, -11, -5, -8 }, lean = 3, blade = -5,
  swish = { -100, 20 } }, true)
knights[10] = knight_frame({ feet = LUNGING, hands = { 7, -8, -5, -8 }, lean = 3, drop = 2, nod = 1,
  blade = 24 }, true)
knights[11] = knight_frame({ feet = BRACED, hands = { -6, -13, 6, -13 }, lean = -3, blade = -145,
  head = "ouch" }, true)
knights[12] = knight_frame { feet = LUNGING, hands = { -6, -7, 5, -9 }, drop = 2, nod = 2,
  blade = 165, head = "ouch" }
output.sheet(folder .. "knight", knights)

-- Risen: 1-6 shamble, 7 hurt, 8-10 climb out of the floor.
local skeleton = {
  parts = { head = parts.bare_skull, ouch = parts.bare_skull_ouch, torso = parts.shroud },
  leg = "tN", boot = "tn", sleeve = "tN", hand = "c", limb = 0.9,
}
local risen = {}
for number = 1, 6 do
  local pose = puppet.step(number, 6, 3)
  pose.hands, pose.nod = { 7, -10 + sin(number), 10, -12 - sin(number) }, number // 4
  risen[number] = puppet.frame(skeleton, pose)
end
risen[7] = puppet.frame(skeleton, { feet = BRACED, hands = { -7, -15, 8, -15 }, head = "ouch" })
for number, depth in ipairs { 16, 10, 4 } do
  risen[7 + number] = risen[1]:blank():stamp(risen[1], 0, depth)
end
output.sheet(folder .. "risen", risen)

---A flame with a round foot at x, y.
---@param frame art.Canvas
---@param x number
---@param y number
---@param radius number
---@param phase number
---@param ramp string Its edge, body and heart.
local function flame(frame, x, y, radius, phase, ramp)
  for layer = 1, 3 do
    local size = radius * (4 - layer) / 3 + 0.3
    local spine = { x, y, x + sin(phase) * size / 3, y - size, x - sin(phase + 1) * size / 2,
      y - size * 2 }
    frame:stroke(spine, size, 0.5, ramp:sub(layer, layer))
  end
end

-- Necromancer: 1-4 hover, 5-6 chant, 7 cast, 8 hurt.
output.animation(folder .. "necromancer", 48, 48, 8, function(frame, number)
  local phase, chanting = number * math.pi / 2, number == 5 or number == 6
  local top = 17 + (number <= 4 and number // 3 or 0)
  local hem = { 20, top + 10, 28, top + 10, 31, 44 }
  for x = 29, 13, -2 do
    table.move({ x, 44.5 + sin(x * 1.3 + phase) * 1.6 }, 1, 2, #hem + 1, hem)
  end
  local robe = frame:blank():polygon(hem, "V"):bevel("vVp", 3)
  robe:line({ 26, top + 12, 27, 43 }, "y"):line({ 21, top + 17, 19, 42 }, "v")
  frame:stamp(robe):stamp(number == 8 and parts.cowl_ouch or parts.cowl, 17, top):outline()

  local grip_x, grip_y = number == 7 and 36 or 33, chanting and top + 7 or top + 15
  local tip_x = grip_x + (number == 7 and 5 or 1)
  local staff = frame:blank():line({ grip_x * 2 - tip_x, grip_y + 13, tip_x, grip_y - 10 }, "t")
  staff:stroke({ 25, top + 14, grip_x - 3, grip_y + 1 }, 1.5, 2.4, "p")
  staff:ellipse(grip_x, grip_y, 1.6, 1.6, "w")
  if chanting then
    staff:stroke({ 20, top + 14, 15, top + 8 }, 1.5, 2.4, "p"):rect(13, top + 4, 3, 3, "w")
  end
  frame:stamp(staff:outline())
  flame(frame, tip_x + 0.5, grip_y - 12, chanting and 4.2 or 2.6, phase, "pPw")
end)

output.animation(folder .. "bolt", 14, 16, 4, function(frame, _, phase)
  flame(frame, 7, 10, 3.6, phase, "pPw")
  frame:outline("v")
end)

output.animation(folder .. "soul", 12, 16, 6, function(frame, _, phase)
  flame(frame, 6, 10.5, 3.6, phase, "QxJ")
  frame:rect(4, 10, 1, 2, "u"):rect(7, 10, 1, 2, "u"):outline("u")
end)

-- Ghost: 1-4 drift.
output.animation(folder .. "ghost", 24, 22, 4, function(frame, _, phase)
  frame:stroke({ 15, 10, 9, 14, 3, 14 + sin(phase) * 3 }, 5.5, 0.8, "j"):bevel("IjJ", 2)
  frame:ball(15, 9, 6.5, 6.5, "IjJJw"):rect(14, 7, 2, 3, "u"):rect(18, 7, 2, 3, "u")
  frame:rect(16, 12, 2, 2, "u"):rect(10, 3, 10, 2, "R"):rect(7, 4, 3, 2, "r"):outline("u")
end)

local bones = Canvas.new(22, 10):line({ 2, 8, 10, 5 }, "n"):line({ 3, 5, 12, 8 }, "N")
bones:line({ 13, 8, 20, 7 }, "n"):rect(2, 4, 2, 2, "c"):rect(19, 6, 2, 3, "N"):outline()
output.image(folder .. "bones", bones:stamp(bones:blank():stamp(parts.small_skull, 9, 3):outline()))

output.animation(folder .. "candles", 16, 20, 4, function(frame, _, phase)
  for index, height in ipairs { 6, 10, 4 } do
    local x = index * 4 - 1
    frame:rect(x - 1, 20 - height, 3, height, "N"):rect(x + 1, 21 - height, 1, height, "t")
    flame(frame, x + 0.5, 18 - height, 1.3, phase + index * 2, "OyY")
  end
end)
