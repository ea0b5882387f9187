-- The crypt's sounds, each with the echo of a stone hall.
local folder = require "art.mods.crypt.folder"
local output = require "art.lib.output"
local synth = require "art.lib.synth"

---@type table<string, art.Note[]>
local SOUNDS = {
  block = {
    { wave = "bell", pitch = 520, length = 0.25, volume = 0.5, decay = 14 },
    { wave = "bell", pitch = 1370, length = 0.15, volume = 0.3, decay = 22 },
    { wave = "noise", pitch = 6000, length = 0.03, volume = 0.4 },
  },
  chant = {
    { wave = "reed", pitch = 110, to = 147, length = 1.1, volume = 0.3, attack = 0.4,
      cutoff = 900 },
    { wave = "triangle", pitch = 156, to = 220, length = 1.1, volume = 0.3, attack = 0.6,
      vibrato = 0.03 },
  },
  soul = {
    { wave = "sine", pitch = 660, to = 990, length = 0.12, volume = 0.3, decay = 6 },
    { wave = "sine", pitch = 1320, at = 0.1, length = 0.3, volume = 0.3, decay = 9,
      vibrato = 0.02 },
  },
  wail = {
    { wave = "triangle", pitch = 740, to = 390, length = 0.6, volume = 0.3, attack = 0.15,
      decay = 3, vibrato = 0.05 },
  },
}

local ECHO = 0.09

for name, notes in pairs(SOUNDS) do
  local last = notes[#notes]
  local hall = synth.buffer(math.max(notes[1].length, (last.at or 0) + last.length) + ECHO * 4)
  for index = 1, #notes do
    synth.play(hall, notes[index])
  end
  output.sound(folder .. name .. ".wav", synth.master(hall, ECHO, 0.3), synth.RATE)
end
