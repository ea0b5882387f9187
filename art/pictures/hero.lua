-- Saltpaw, the fox. Frame numbers are noted because actors/player.xml names them.
local grids = require "art.lib.grids"
local output = require "art.lib.output"
local pattern = require "art.lib.pattern"
local puppet = require "art.lib.puppet"

---The tail and the loose ends of the headscarf.
---@param frame art.Canvas
---@param pose art.Pose
---@param x number
---@param y number
local function extras(frame, pose, x, y)
  local sway = math.sin(pose.sway or 0)
  local tip_x, tip_y = x - 12, y - 6 + sway * 2
  local tail = frame:blank()
  tail:stroke(pattern.curve { x - 3, y - 1, x - 7, y, x - 9, y - 2 + sway }, 1.2, 3, "O")
  tail:stroke({ x - 9, y - 2 + sway, tip_x, tip_y }, 3, 1, "O"):bevel("oOO", 2)
  frame:stamp(tail:repaint(function(px, py)
    return (px - tip_x) ^ 2 + (py - tip_y) ^ 2 < 14 and "c" or nil
  end))
  if pose.torso then return end
  local knot = y - 14 + (pose.nod or 0)
  frame:stroke({ x - 6, knot, x - 10, knot - sway }, 1, 1.1, "R")
  frame:stroke({ x - 6, knot, x - 9, knot + 2.5 + sway }, 1, 0.9, "r")
end

---@type art.Figure
local FOX = {
  parts = grids "hero",
  leg = "34",
  boot = "bB",
  sleeve = "UI",
  hand = "O",
  limb = 1.3,
  extras = extras,
}

local STAND, WIDE, TUCK = { -3, 0, 2, 0 }, { -5, 0, 5, 0 }, { -3, -1, 4, -4 }
local REST = { -4, -7, 5, -8 }

local poses = {
  -- 1-4 idle
  { feet = STAND, hands = REST },
  { feet = STAND, hands = REST, sway = 1.5, nod = 1 },
  { feet = STAND, hands = REST, sway = 0.5, drop = 1 },
  { feet = STAND, hands = REST, sway = 5, head = "blink" },
  -- 5 jump, 6 fall, 7 duck, 8 hurt
  { feet = TUCK, hands = { -6, -8, 8, -14 }, sway = 1.5, drop = -1 },
  { feet = { -4, -2, 4, 0 }, hands = { -8, -13, 8, -12 }, sway = 4.7, drop = -1 },
  { feet = WIDE, hands = { 1, -7, 6, -8 }, drop = 4, nod = 4, sway = 1 },
  { feet = { 1, -1, 6, -3 }, hands = { -7, -12, 8, -12 }, lean = -2, head = "ouch", sway = 4 },
}
-- 9-16 run
for number = 1, 8 do
  table.insert(poses, puppet.step(number, 8, 5.5))
end
-- 17-20 slash, 21-22 throw, 23 cheer, 24 beaten
for _, pose in ipairs {
  { feet = WIDE, hands = { -7, -14, 6, -9 }, lean = -1, blade = -125 },
  { feet = WIDE, hands = { 8, -10, -6, -10 }, lean = 2, drop = 1, blade = 0, swish = { -105, 12 } },
  { feet = WIDE, hands = { 6, -8, -6, -11 }, lean = 3, drop = 1, blade = 22, swish = { -25, 50 } },
  { feet = WIDE, hands = { 2, -7, -4, -9 }, lean = 1, blade = 15, sway = 4 },
  { feet = WIDE, hands = { -8, -14, 7, -10 }, lean = -1 },
  { feet = WIDE, hands = { 8, -11, -5, -9 }, lean = 2, sway = 4 },
  { feet = STAND, hands = { -9, -17, 6, -8 }, blade = -95, head = "front", torso = "torso_front" },
  { feet = { 5, 0, 8, 0 }, hands = { -6, -6, 6, -6 }, drop = 4, nod = 1, head = "ouch", sway = 1 },
} do
  table.insert(poses, pose)
end

---Four steps, seen from behind or in front.
---@param view string
---@param hand_x number
---@param hand_y number
local function add_steps(view, hand_x, hand_y)
  for _, lift in ipairs { 2, 0, -2, 0 } do
    table.insert(poses, {
      feet = { -3, math.min(0, lift), 2, math.min(0, -lift) },
      hands = { -hand_x, hand_y - lift, hand_x, hand_y + lift },
      head = view,
      torso = "torso_" .. view,
      drop = lift == 0 and 0 or -1,
      sway = lift,
    })
  end
end
add_steps("back", 7, -14) -- 25-28 climb
add_steps("back", 6, -8) -- 29-32 walk away
add_steps("front", 6, -8) -- 33-36 walk closer

-- 37-38 slash away, 39-40 slash closer
for _, slash in ipairs {
  { view = "back", hands = { -8, -15, 6, -8 }, blade = -130 },
  { view = "back", hands = { 8, -16, -6, -8 }, blade = -60 },
  { view = "front", hands = { -7, -8, 6, -9 }, blade = 160 },
  { view = "front", hands = { 3, -7, 7, -10 }, blade = 25 },
} do
  local view = slash.view
  table.insert(poses, {
    feet = { -4, 0, 3, 0 },
    hands = slash.hands,
    blade = slash.blade,
    head = view,
    torso = "torso_" .. view,
  })
end

-- 41-43 slash from a crouch, 44 throw from one
for _, pose in ipairs {
  { hands = { -7, -11, 6, -8 }, blade = -150 },
  { hands = { 8, -9, -5, -8 }, lean = 2, blade = 5, swish = { -20, 55 } },
  { hands = { 6, -7, -5, -8 }, lean = 2, blade = 8 },
  { hands = { 9, -9, -5, -8 }, lean = 1 },
} do
  pose.feet, pose.drop, pose.nod = WIDE, 4, 4
  table.insert(poses, pose)
end

output.sheet("hero", puppet.frames(FOX, poses))
