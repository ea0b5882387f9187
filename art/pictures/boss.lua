-- Admiral Clamp, a crab the size of a longboat. He reddens as the fight goes on, so there is one
-- sheet for each phase: 1-4 walk, 5 claws raised, 6 slam, 7 leap, 8 dazed.
local output = require "art.lib.output"
local pattern = require "art.lib.pattern"

local SHELLS = { "mrRRs", "vVpPh", "rROyY" }
local MIDDLE = 48

---@class art.BossPose
---@field body number The shell's height in the frame.
---@field claw number[] The right claw's offset from the middle, its y, and its angle.
---@field gape number How far the claws open, in degrees.
---@field dazed? boolean
---@field tucked? boolean

---@type art.BossPose[]
local POSES = {
  { body = 51, claw = { 33, 45, -60 }, gape = 22 },
  { body = 50, claw = { 33, 43, -65 }, gape = 14 },
  { body = 51, claw = { 33, 44, -70 }, gape = 6 },
  { body = 52, claw = { 33, 46, -65 }, gape = 14 },
  { body = 48, claw = { 30, 20, -95 }, gape = 30 },
  { body = 55, claw = { 33, 60, 15 }, gape = 4 },
  { body = 48, claw = { 33, 30, -50 }, gape = 28, tucked = true },
  { body = 58, claw = { 33, 61, 0 }, gape = 16, dazed = true },
}

---@param frame art.Canvas
---@param pose art.BossPose
---@param number integer
---@param shell string
local function legs(frame, pose, number, shell)
  for pair = 3, 1, -1 do
    for side = -1, 1, 2 do
      local lift = number <= 4 and math.max(0, math.sin(number * math.pi / 2 + pair * 2 + side))
        or 0
      local spread = pose.tucked and 4 + pair * 4 or 7 + pair * 7
      local points = { MIDDLE + side * 10, pose.body + 6, MIDDLE + side * (spread + 3),
        pose.body + 11 - pair * 2 - lift * 2, MIDDLE + side * spread, 70 - lift * 4 }
      frame:stamp(frame:blank():stroke(points, 3.4, 1, "r"):bevel(shell):outline())
    end
  end
end

---@param frame art.Canvas
---@param pose art.BossPose
---@param shell string
local function claws(frame, pose, shell)
  local x, y, angle = MIDDLE + pose.claw[1], pose.claw[2], pose.claw[3]
  local arm = { MIDDLE + 19, pose.body + 2, MIDDLE + 29, (pose.body + y) / 2 + 6, x, y }
  local side = frame:blank():stroke(arm, 3.5, 3, "r"):bevel(shell, 2):outline()
  local claw = frame:blank()
  for jaw = -1, 1, 2 do
    local bend_x, bend_y = pattern.reach(x, y, angle + jaw * (pose.gape + 32), 14)
    local tip_x, tip_y = pattern.reach(x, y, angle + jaw * pose.gape * 0.6, 14 + jaw)
    claw:stroke(pattern.curve { x, y, bend_x, bend_y, tip_x, tip_y }, 6, 1.2, "r")
  end
  claw:ellipse(x, y, 8, 8, "r"):bevel(shell:sub(2, 3) .. shell:sub(5), 3)
  claw:ellipse(x - 2, y - 2, 2.5, 1.5, shell:sub(5))
  side:stamp(claw:outline())
  frame:stamp(side):stamp(side:scaled(-1, 1))
end

---@param frame art.Canvas
---@param y number
---@param dazed boolean?
local function face(frame, y, dazed)
  for side = -1, 1, 2 do
    local x = MIDDLE + 1 + side * 8
    frame:stamp(frame:blank():ball(x, y - 6, 5, 5, "34www"):outline())
    if dazed then
      frame:line({ x - 3, y - 8, x + 1, y - 4 }, "k"):line({ x + 1, y - 8, x - 3, y - 4 }, "k")
    else
      frame:rect(x, y - 7, 3, 4, "k"):set(x, y - 7, "w")
      frame:stroke({ x + side * 5, y - 12, x - side * 5, y - 8 }, 1.4, 1.2, "k")
    end
  end
  frame:ellipse(MIDDLE + 1, y + 6, 7, dazed and 4 or 3, "k")
  frame:rect(MIDDLE - 4, y + 5, 11, 2, function(x) return x % 3 > 0 and "w" or nil end)
  local moustache = frame:blank()
  for side = -1, 1, 2 do
    local x = MIDDLE + 1
    local droop = dazed and 8 or 0
    local curl = { x + side * 2, y + 1, x + side * 12, y + 7, x + side * 17, y + droop }
    moustache:stroke(pattern.curve(curl), 2.4, 0.8, "w")
  end
  frame:stamp(moustache:bevel("3ww"):outline())
end

---@param frame art.Canvas
---@param y number
local function hat(frame, y)
  local plume = pattern.curve { MIDDLE - 4, y - 14, MIDDLE - 10, y - 24, MIDDLE - 20, y - 15 }
  frame:stamp(frame:blank():stroke(plume, 3, 1.2, "w"):bevel("jww", 2):outline())
  local felt = frame:blank():ellipse(MIDDLE, y - 5, 14, 12, "U")
  felt:polygon({ MIDDLE - 26, y + 1, MIDDLE - 11, y - 11, MIDDLE + 11, y - 11, MIDDLE + 26, y + 1 },
    "U")
  felt:rect(0, y + 1, 96, 20, false):bevel("uUU", 3):outline("y")
  felt:ball(MIDDLE, y - 8, 4, 3.5, "34ww"):rect(MIDDLE - 2, y - 5, 4, 2, "4")
  felt:rect(MIDDLE - 3, y - 9, 2, 2, "k"):rect(MIDDLE + 1, y - 9, 2, 2, "k")
  frame:stamp(felt:outline())
end

for phase, shell in ipairs(SHELLS) do
  output.animation("enemies/admiral_" .. phase, 96, 72, #POSES, function(frame, number)
    local pose = POSES[number]
    legs(frame, pose, number, shell)
    local body = frame:blank()
    for angle = -170, -10, 20 do
      local x, y = pattern.reach(0, 0, angle, 1)
      body:stroke({ MIDDLE + x * 20, pose.body + y * 12, MIDDLE + x * 27, pose.body + y * 16 }, 2.5,
        0.8, shell:sub(4, 4))
    end
    body:ball(MIDDLE, pose.body, 24, 14, shell):repaint(function(x, y)
      local belly = y > pose.body + 11 - ((x - MIDDLE) / 9) ^ 2
      return belly and y > pose.body + 7 and (x % 6 == 0 and "t" or "n") or nil
    end)
    frame:stamp(body:outline())
    hat(frame, pose.body - 14)
    claws(frame, pose, shell)
    face(frame, pose.body, pose.dazed)
  end)
end
