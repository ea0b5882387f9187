-- Bursts that play once, flames and water.
local output = require "art.lib.output"
local palette = require "art.lib.palette"
local pattern = require "art.lib.pattern"

local sin = math.sin

---A ring of billows that spreads and thins as `age` goes from 0 to 1.
---@param frame art.Canvas
---@param age number
---@param ramp string
local function billows(frame, age, ramp)
  local middle = frame.width / 2
  for billow = 1, 9 do
    local distance = middle * (0.2 + age * 0.55) * (0.6 + pattern.chance(billow) * 0.4)
    local x, y = pattern.reach(middle, middle - age * 2, billow * 40, distance)
    local radius = middle * (0.34 + pattern.chance(billow, 1) * 0.14) * (1.1 - age ^ 1.5)
    frame:ball(x, y, radius, radius, ramp)
  end
end

for name, size in pairs { blast = 72, small_blast = 40 } do
  output.animation("effects/" .. name, size, size, 8, function(frame, number)
    local ramps = { "YYww", "OyYw", "ROyY", "rROy", "K1RO", "K123", "K123", "K122" }
    billows(frame, (number - 1) / 7, ramps[number])
    local core = size * (0.33 - number * 0.08)
    if number <= 3 then frame:ellipse(size / 2, size / 2, core, core, "w") end
  end)
end

output.animation("effects/puff", 32, 32, 6, function(frame, number)
  billows(frame, (number - 1) / 5, "34ww")
end)

output.animation("effects/dust", 24, 8, 4, function(frame, number)
  for side = -1, 1, 2 do
    local radius = 3.6 - number * 0.65
    frame:ball(12 + side * (2 + number * 2), 6.5 - number * 0.7, radius, radius, "4cw")
  end
end)

output.animation("effects/sparkle", 18, 18, 4, function(frame, number)
  for ray = 0, 7 do
    local length = ray % 2 == 0 and 1 or 0.7
    local x, y = pattern.reach(8.5, 8.5, ray * 45, ({ 0, 2, 5, 8 })[number] * length)
    frame:line({ x, y, pattern.reach(8.5, 8.5, ray * 45, ({ 4, 7, 8, 8 })[number] * length) },
      number < 3 and "w" or "Y")
  end
end)

-- The wave that runs along the deck from the admiral's claws.
output.animation("effects/shockwave", 24, 20, 4, function(frame, number, phase)
  frame:polygon({ 0, 20, 8, 14, 12, 6, 17, 3 + sin(phase), 22, 7, 18, 9, 18, 14, 23, 20 }, "I")
  frame:bevel("iIw", 3):repaint(function(x, y) return not frame:get(x, y - 3) and "w" or nil end)
  frame:outline("U"):rect(8 - number * 2, 4 + number, 2, 2, "J")
end)

output.animation("effects/torch", 12, 24, 4, function(frame, number, phase)
  frame:polygon({ 3, 12, 9, 12, 7, 22, 5, 22 }, "B"):rect(2, 12, 8, 2, "3"):outline()
  for layer = 1, 3 do
    local tip = { 6, 9.5, 6 + sin(phase) * 1.5, layer * 2 - 1 + number % 2 }
    frame:stroke(tip, 4.4 - layer, 0.6, palette.step("ROY", layer))
  end
end)

output.animation("effects/shadow", 16, 6, 1, function(frame)
  frame:ellipse(8, 3, 8, 3, palette.fade("k", 0.4))
end)

for name, ramp in pairs { cove = "wjIi", grotto = "JxQq", ship = "hpVv", storm = "jiUu" } do
  output.animation("effects/water_" .. name, 64, 32, 8, function(frame, _, phase)
    frame:fill(function(x, y)
      local along = x / 32 * math.pi
      local depth = y - 3 - sin(along * 2 + phase) * 1.5 - sin(along - phase)
      if depth < 0 then return nil end
      local glint = y % 5 == 0 and sin(along * 2 + y * 2 + phase) > 0.85
      local band = depth < 1.2 and 1 or (depth < 3.5 or glint) and 2 or depth < 13 and 3 or 4
      return palette.fade(palette.step(ramp, band), band == 3 and 0.85 or 1)
    end)
  end)
end

-- The sweep of a cutlass, seen from above.
output.animation("effects/sweep", 36, 20, 3, function(frame, number)
  local from, to = ({ 0, 4, 22 })[number], ({ 20, 36, 36 })[number]
  frame:ellipse(18, 20, 17, 19, "w"):ellipse(17, 22, 15, 18, "j"):ellipse(16, 24, 15, 17, false)
  frame:repaint(function(x)
    if x < from or x > to then return false end
  end)
end)
