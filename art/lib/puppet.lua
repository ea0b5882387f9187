local Canvas = require "art.lib.canvas"
local pattern = require "art.lib.pattern"

---Poses a two-legged character: a head and a torso from the grids, with limbs drawn between them.
local puppet = {}

---Hands and feet are measured from the ground under the character.
---@class art.Pose
---@field feet number[] The near foot's x and y, then the far foot's.
---@field hands number[] Likewise, before the body's shift.
---@field lean? number
---@field drop? number How far the body sinks.
---@field nod? number How much further the head sinks.
---@field head? string Another head than "head".
---@field torso? string
---@field blade? number The sword's angle. Without it the hand is empty.
---@field swish? number[] The angles between which the sword has just swept.
---@field sway? number The phase of a tail.

---@class art.Figure
---@field parts table<string, art.Canvas>
---@field leg string
---@field boot string
---@field sleeve string Like `leg` and `boot`: the far side's colour, then the near side's.
---@field hand string
---@field limb number A limb's radius.
---@field extras? fun(frame: art.Canvas, pose: art.Pose, x: number, y: number) Behind the hips.

local WIDTH, HEIGHT = 56, 40
local CENTRE, GROUND = 28, 39
local HIP = 6

---@param frame art.Canvas
---@param figure art.Figure
---@param pose art.Pose
---@param side integer 1 is far, 2 is near.
local function leg(frame, figure, pose, side)
  local x, y = CENTRE + pose.feet[5 - side * 2], GROUND + pose.feet[6 - side * 2]
  local hip_x, hip_y = CENTRE + (pose.lean or 0) + 4.5 - side * 3, GROUND - HIP + (pose.drop or 0)
  local bend = math.max(0, 5.5 - math.sqrt((x - hip_x) ^ 2 + (y - hip_y) ^ 2))
  local points = { hip_x, hip_y, (hip_x + x) / 2 + bend, (hip_y + y) / 2 - 1, x, y - 2 }
  frame:stroke(points, figure.limb, figure.limb, figure.leg:sub(side, side))
  local boot = figure.boot:sub(side, side)
  frame:rect(x - 1, y - 3, 3, 2, boot):rect(x - 1, y - 2, 4, 2, boot)
end

---@param frame art.Canvas
---@param x number
---@param y number
---@param angle number
local function sword(frame, x, y, angle)
  local bend_x, bend_y = pattern.reach(x, y, angle + 10, 9)
  local blade = pattern.curve { x, y, bend_x, bend_y, pattern.reach(x, y, angle - 6, 13) }
  local steel = frame:blank():stroke(blade, 1, 1.2, "4"):bevel("34w")
  local guard_x, guard_y = pattern.reach(x, y, angle, 2)
  local tip_x, tip_y = pattern.reach(guard_x, guard_y, angle + 90, 2)
  steel:line({ tip_x, tip_y, pattern.reach(guard_x, guard_y, angle - 90, 2) }, "y")
  frame:stamp(steel:outline())
end

---@param frame art.Canvas
---@param figure art.Figure
---@param pose art.Pose
---@param side integer
local function arm(frame, figure, pose, side)
  local base_x, base_y = CENTRE + (pose.lean or 0), GROUND + (pose.drop or 0)
  local x, y = base_x + pose.hands[5 - side * 2], base_y + pose.hands[6 - side * 2]
  if side == 2 and pose.blade then sword(frame, x, y, pose.blade) end
  local points = { base_x + 6 - side * 4, base_y - 11, x, y }
  local layer = frame:blank():stroke(points, figure.limb, figure.limb,
    figure.sleeve:sub(side, side))
  layer:ellipse(x, y, 1.6, 1.6, figure.hand)
  frame:stamp(side == 2 and layer:outline() or layer)
end

---@param frame art.Canvas
---@param from number
---@param to number
local function swish(frame, from, to)
  frame:fill(function(x, y)
    local dx, dy = (x - CENTRE - 3) / 24, (y - GROUND + 13) / 14
    local along = (math.deg(math.atan(dy, dx)) - from) / (to - from)
    local depth = 1 - math.sqrt(dx * dx + dy * dy)
    if along < 0 or along > 1 or depth < 0 or depth > along * 0.4 then return nil end
    return depth < along * 0.22 and "w" or "j"
  end)
end

---@param figure art.Figure
---@param pose art.Pose
---@return art.Canvas
function puppet.frame(figure, pose)
  local body = Canvas.new(WIDTH, HEIGHT)
  local x, y = CENTRE + (pose.lean or 0), GROUND - HIP + (pose.drop or 0)
  local torso, head = figure.parts[pose.torso or "torso"], figure.parts[pose.head or "head"]
  if figure.extras then figure.extras(body, pose, x, y) end
  arm(body, figure, pose, 1)
  leg(body, figure, pose, 1)
  leg(body, figure, pose, 2)
  body:stamp(torso, x - torso.width // 2, y + 1 - torso.height)
  body:stamp(head, x - 7, y + 2 - torso.height - head.height + (pose.nod or 0)):outline()
  local frame = body:blank()
  if pose.swish then swish(frame, pose.swish[1], pose.swish[2]) end
  arm(frame:stamp(body), figure, pose, 2)
  return frame
end

---@param figure art.Figure
---@param poses art.Pose[]
---@return art.Canvas[]
function puppet.frames(figure, poses)
  local frames = {}
  for number, pose in ipairs(poses) do
    frames[number] = puppet.frame(figure, pose)
  end
  return frames
end

---One of `count` poses of a walk or run.
---@param number integer
---@param count integer
---@param stride number
---@return art.Pose
function puppet.step(number, count, stride)
  local phase = (number - 1) / count * 2 * math.pi
  local swing, lift = math.cos(phase) * stride, math.sin(phase) * stride * 0.7
  return {
    feet = { swing, math.min(0, lift), -swing, math.min(0, -lift) },
    hands = { -1 - swing * 0.9, -8, 2 + swing, -9 },
    lean = stride > 4 and 1 or 0,
    drop = math.abs(swing) > stride * 0.6 and -1 or 0,
    sway = phase,
  }
end

return puppet
