-- Sound effects. Each is a list of notes.
local output = require "art.lib.output"
local synth = require "art.lib.synth"

---@param wave string
---@param pitch number
---@param to number
---@param length number
---@param volume number
---@param at? number
---@return art.Note
local function slide(wave, pitch, to, length, volume, at)
  return { wave = wave, pitch = pitch, to = to, length = length, volume = volume, at = at,
    decay = 2.5 / length }
end

---Notes one after another. The last rings on.
---@param wave string
---@param gap number
---@param names string
---@param volume? number
---@return art.Note[]
local function jingle(wave, gap, names, volume)
  local notes = {}
  for name in names:gmatch("%S+") do
    local pitch = synth.pitch(name)
    table.insert(notes, slide(wave, pitch, pitch, gap * 1.6, volume or 0.28, #notes * gap))
  end
  notes[#notes].length, notes[#notes].decay = gap * 4, 0.8 / gap
  return notes
end

local EFFECTS = {
  jump = { slide("square", 240, 620, 0.14, 0.22) },
  land = { slide("noise", 1200, 400, 0.06, 0.2), slide("sine", 130, 60, 0.07, 0.3) },
  slash = { slide("noise", 3000, 14000, 0.06, 0.2), slide("noise", 14000, 2500, 0.1, 0.3, 0.05) },
  throw = { slide("noise", 12000, 5000, 0.08, 0.2), slide("triangle", 1300, 700, 0.1, 0.2) },
  hit = { slide("noise", 5000, 900, 0.09, 0.3), slide("square", 330, 110, 0.1, 0.24) },
  hurt = { slide("reed", 620, 150, 0.28, 0.32), slide("noise", 3000, 600, 0.12, 0.25) },
  pop = { slide("square", 180, 720, 0.09, 0.3), slide("noise", 6000, 1200, 0.2, 0.25, 0.04) },
  clang = { slide("bell", 1480, 1460, 0.2, 0.25), slide("bell", 2110, 2090, 0.14, 0.18) },
  blast = { slide("noise", 2600, 160, 0.7, 0.4), slide("sine", 120, 32, 0.45, 0.3) },
  cannon = { slide("noise", 1800, 300, 0.25, 0.32), slide("sine", 170, 45, 0.22, 0.36) },
  slam = { slide("noise", 900, 120, 0.45, 0.35), slide("triangle", 95, 30, 0.4, 0.42) },
  crack = { slide("noise", 2400, 800, 0.06, 0.4), slide("noise", 1700, 400, 0.14, 0.35, 0.07) },
  spring = { slide("triangle", 140, 760, 0.3, 0.45), slide("reed", 143, 770, 0.25, 0.12) },
  splash = { slide("noise", 7000, 1500, 0.4, 0.3), slide("sine", 250, 700, 0.1, 0.25, 0.05) },
  squawk = { slide("reed", 1250, 820, 0.11, 0.2), slide("reed", 1150, 700, 0.16, 0.2, 0.12) },
  squeak = { slide("sine", 2300, 3100, 0.05, 0.2), slide("sine", 2500, 3300, 0.06, 0.2, 0.08) },
  roar = { slide("reed", 70, 130, 0.3, 0.24), slide("reed", 128, 52, 0.8, 0.28, 0.2),
    slide("noise", 900, 300, 0.9, 0.16, 0.15) },
  lever = { slide("square", 190, 170, 0.04, 0.3), slide("square", 290, 270, 0.07, 0.3, 0.08) },
  gate = jingle("square", 0.07, "c2 c#2 d2 eb2 e2 f2", 0.25),
  coin = jingle("square", 0.055, "b5 e6", 0.18),
  gem = jingle("bell", 0.05, "e5 a5 c#6 e6 a6"),
  heal = jingle("triangle", 0.07, "c5 e5 g5 c6", 0.4),
  key = jingle("bell", 0.09, "g5 d6 b5 g6"),
  power = jingle("reed", 0.04, "c4 g4 c5 d4 a4 d5 e4 b4 e5 b5"),
  checkpoint = jingle("reed", 0.09, "d5 f#5 a5 d6"),
  clear = jingle("reed", 0.11, "g4 b4 d5 g5 d5 g5 b5 d6"),
  defeat = jingle("reed", 0.15, "a4 g#4 g4 f#4 d4"),
  move = { slide("square", 660, 660, 0.04, 0.16) },
  choose = jingle("square", 0.05, "e5 a5", 0.2),
}

for name, notes in pairs(EFFECTS) do
  local seconds = 0
  for _, note in ipairs(notes) do
    seconds = math.max(seconds, (note.at or 0) + note.length + 0.05)
  end
  local samples = synth.buffer(seconds)
  for _, note in ipairs(notes) do
    synth.play(samples, note)
  end
  output.sound("sounds/" .. name .. ".wav", samples, synth.RATE)
end
