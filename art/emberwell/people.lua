-- The two heroes, and the townsfolk with their portraits.
local Canvas = require "art.lib.canvas"
local output = require "art.lib.output"
local shared = require "art.emberwell.shared"

local parts = shared.grids "people"

-- A row for each way that a hero faces: two frames of standing, four of walking, two of striking.
local POSES = { { 0, 0 }, { 0, 1 }, { -1, 0 }, { 0, 1 }, { 1, 0 }, { 0, 1 }, { 1, 2 }, { 0, 1 } }

for name, cloak in pairs { hero = "rRs", companion = "qQx" } do
  local frames = {}
  for _, way in ipairs { "down", "side", "up" } do
    for _, pose in ipairs(POSES) do
      local frame = shared.walker(parts["hood_" .. way], parts["body_" .. way], pose[1], pose[2])
      table.insert(frames, frame:recoloured("rRs", cloak))
    end
  end
  local fallen = Canvas.new(20, 20):stamp(frames[9], 2, 0):turned(-90)
  table.insert(frames, Canvas.new(16, 20):stamp(fallen, -2, 4))
  output.sheet("people/" .. name, frames)
end

local CLOTHES = { elder = "UiI", smith = "abB", herbalist = "gGl", child = "dyY", guard = "234" }

local portraits = {}
for name, clothes in pairs(CLOTHES) do
  local body = parts.body_down:recoloured("rRs", clothes)
  local standing = shared.walker(parts[name], body, 0, 0)
  output.sheet("people/" .. name, { standing, shared.walker(parts[name], body, 0, 1) })
  portraits[name] = shared.portrait(function(x, y) return standing:get(x // 3 + 1, y // 3) end)
end
output.atlas("portraits", portraits)
