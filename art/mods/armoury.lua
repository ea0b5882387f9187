-- The pictures and sounds of mods/armoury.
local Canvas = require "art.lib.canvas"
local output = require "art.lib.output"
local synth = require "art.lib.synth"
local grids = require "art.lib.grids"("armoury")

local FOLDER = "../mods/armoury/assets/armoury/" -- from assets/

---@param picture art.Canvas
---@return art.Canvas
local function outlined(picture)
  local canvas = Canvas.new(picture.width + 2, picture.height + 2)
  canvas:stamp(picture, 1, 1)
  canvas:outline()
  return canvas
end

for _, name in ipairs { "harpoon", "shaft", "icon", "winch", "rack" } do
  output.image(FOLDER .. name, outlined(grids[name]))
end
output.sheet(FOLDER .. "gun", { outlined(grids.loaded_gun), outlined(grids.fired_gun) })

output.animation(FOLDER .. "bundle", 17, 22, 8, function(frame, _, phase)
  frame:stamp(outlined(grids.bundle), 1, math.floor(2 + math.sin(phase) * 1.4))
end)

---A straw boss on an easel.
---@param lean number Pixels that the boss is knocked back.
---@param gap number Pixels between its halves.
---@param drop number Pixels that they have fallen.
---@return art.Canvas
local function target(lean, gap, drop)
  local frame = Canvas.new(30, 28)
  frame:stroke({ 14, 10, 10, 26 }, 1, 1, "B")
  frame:stroke({ 16, 10, 20, 26 }, 1, 1, "b")
  frame:rect(11, 21, 9, 1, "t")
  local boss = frame:blank()
  boss:ball(15, 11, 8, 9, "tnN")
  for ring, colour in ipairs { "R", "c", "R" } do
    boss:ellipse(15, 11, 7.6 - ring * 1.9, 8.6 - ring * 2.1, colour)
  end
  for side = -1, 1, 2 do
    local half = frame:blank():fill(function(x, y)
      local crack = 14.5 + (y // 3) % 2
      return (x - crack) * side > 0 and boss:get(x, y)
    end)
    frame:stamp(half, lean + side * gap, drop)
  end
  frame:outline()
  return frame
end

output.sheet(FOLDER .. "target",
  { target(0, 0, 0), target(2, 0, 0), target(0, 3, 3), target(0, 5, 7) })

---@type table<string, art.Note[]>
local SOUNDS = {
  -- A spring lets go, and the line whistles out.
  fire = {
    { wave = "triangle", pitch = 210, to = 70, length = 0.16, volume = 0.42, decay = 12 },
    { wave = "noise", pitch = 4200, to = 1500, length = 0.05, volume = 0.26, decay = 30 },
    { wave = "sine", pitch = 1900, to = 900, length = 0.3, volume = 0.12, decay = 7, at = 0.04 },
  },
  thunk = {
    { wave = "noise", pitch = 1600, to = 500, length = 0.04, volume = 0.3, decay = 40 },
    { wave = "reed", pitch = 150, length = 0.32, volume = 0.28, decay = 9, vibrato = 0.08 },
  },
  bundle = {
    { wave = "bell", pitch = 587, length = 0.08, volume = 0.22, decay = 18 },
    { wave = "bell", pitch = 784, length = 0.08, volume = 0.22, decay = 18, at = 0.06 },
    { wave = "bell", pitch = 1175, length = 0.25, volume = 0.22, decay = 10, at = 0.12 },
  },
  shatter = {
    { wave = "noise", pitch = 9000, to = 700, length = 0.4, volume = 0.34, decay = 7 },
    { wave = "square", pitch = 160, to = 50, length = 0.25, volume = 0.24, decay = 9 },
    { wave = "bell", pitch = 2350, to = 1700, length = 0.3, volume = 0.14, decay = 9, at = 0.06 },
  },
}

for name, notes in pairs(SOUNDS) do
  local samples = synth.buffer(0.5)
  for _, note in ipairs(notes) do
    synth.play(samples, note)
  end
  output.sound(FOLDER .. name .. ".wav", samples, synth.RATE)
end
