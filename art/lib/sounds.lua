local output = require "art.lib.output"
local synth = require "art.lib.synth"

---Sound effects. Each is a list of notes.
local sounds = {}

---@param wave string
---@param pitch number
---@param to number
---@param length number
---@param volume number
---@param at? number
---@return art.Note
function sounds.slide(wave, pitch, to, length, volume, at)
  return { wave = wave, pitch = pitch, to = to, length = length, volume = volume, at = at,
    decay = 2.5 / length }
end

---Notes one after another. The last rings on.
---@param wave string
---@param gap number
---@param names string
---@param volume? number
---@return art.Note[]
function sounds.jingle(wave, gap, names, volume)
  local notes = {}
  for name in names:gmatch("%S+") do
    local pitch = synth.pitch(name)
    table.insert(notes, sounds.slide(wave, pitch, pitch, gap * 1.6, volume or 0.28, #notes * gap))
  end
  notes[#notes].length, notes[#notes].decay = gap * 4, 0.8 / gap
  return notes
end

---@param effects table<string, art.Note[]>
function sounds.write(effects)
  for name, notes in pairs(effects) do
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
end

return sounds
