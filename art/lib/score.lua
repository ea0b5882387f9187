-- Plays scores. A score opens with settings, one a line:
--   step     seconds in a step
--   lead     the melody's instrument
--   bass     for each step of a bar, a note of the chord (1 is its root, 4 the octave), or a dot
--   harp     likewise
--   drums    for each step, k (kick), s (snare), h (hat) or a dot
--   echo     how loud the echo is
-- Then comes a line for each bar: its chord, a |, and for each step a note, - to hold or . to rest.
local output = require "art.lib.output"
local synth = require "art.lib.synth"

local VOICES = {
  -- Two reeds a little out of tune, like a concertina.
  concertina = {
    { wave = "reed", volume = 0.2, attack = 0.015, decay = 1.2, cutoff = 2800, vibrato = 0.004 },
    { wave = "reed", volume = 0.11, attack = 0.02, decay = 1.2, cutoff = 2000, ratio = 1.005 },
  },
  whistle = {
    { wave = "triangle", volume = 0.26, attack = 0.01, decay = 1.5, vibrato = 0.008 },
    { wave = "square", volume = 0.07, decay = 4, cutoff = 2500 },
  },
  bells = { { wave = "bell", volume = 0.26, decay = 3, cutoff = 3000 } },
  bass = {
    { wave = "triangle", volume = 0.34, decay = 2.5 },
    { wave = "square", volume = 0.08, decay = 8, cutoff = 700 },
  },
  harp = { { wave = "square", volume = 0.08, decay = 9, cutoff = 1600 } },
  k = { { wave = "sine", volume = 0.4, pitch = 150, to = 45, length = 0.09, decay = 14 } },
  s = { { wave = "noise", volume = 0.2, pitch = 7000, length = 0.1, decay = 26 } },
  h = { { wave = "noise", volume = 0.06, pitch = 22050, length = 0.03, decay = 60,
    cutoff = 9000 } },
}

---@param samples number[]
---@param voice string
---@param at number
---@param length number
---@param pitch number
local function sound(samples, voice, at, length, pitch)
  for _, partial in ipairs(VOICES[voice]) do
    ---@type table<string, any>
    local note = { at = at, length = length, pitch = pitch * (partial.ratio or 1) }
    for key, value in pairs(partial) do
      note[key] = value
    end
    synth.play(samples, note)
  end
end

---@param chord string Such as G, F#m or Bb.
---@param degree integer
---@param octave integer
---@return number hertz
local function chord_note(chord, degree, octave)
  local root, minor = chord:match("^(.-)(m?)$")
  local semitones = ({ 0, minor == "m" and 3 or 4, 7, 12, minor == "m" and 15 or 16 })[degree]
  return synth.pitch(root:lower() .. octave) * 2 ^ (semitones / 12)
end

---@param path string
---@return table<string, string> settings, { chord: string, notes: string[] }[] bars
local function read_score(path)
  local settings, bars = {}, {}
  for line in io.lines(path) do
    local first, rest = line:match("^(%S+)%s+(.*)$")
    if first and rest:match("^|") then
      local notes = {}
      for note in rest:gmatch("[^%s|]+") do
        table.insert(notes, note)
      end
      assert(#notes == #settings.drums, path .. ": this bar has the wrong length: " .. line)
      table.insert(bars, { chord = first, notes = notes })
    elseif first then
      settings[first] = rest
    end
  end
  return settings, bars
end

---Writes music/NAME.ogg from FOLDER/NAME.txt.
---@param folder string
---@param name string
return function(folder, name)
  local settings, bars = read_score(("%s/%s.txt"):format(folder, name))
  local step, steps = tonumber(settings.step) or 0, #settings.drums
  local samples = synth.buffer(#bars * steps * step)
  for number, bar in ipairs(bars) do
    for beat, note in ipairs(bar.notes) do
      local at, held = ((number - 1) * steps + beat - 1) * step, 1
      while bar.notes[beat + held] == "-" do
        held = held + 1
      end
      if note:match("%d") then
        sound(samples, settings.lead, at, (held - 0.15) * step, synth.pitch(note))
      end
      for index, voice in ipairs { "bass", "harp" } do
        local degree = math.tointeger(tonumber(settings[voice]:sub(beat, beat)))
        if degree then
          sound(samples, voice, at, step * 1.5, chord_note(bar.chord, degree, index + 1))
        end
      end
      local drum = settings.drums:sub(beat, beat)
      if drum ~= "." then sound(samples, drum, at, 0, 0) end
    end
  end
  local mixed = synth.master(samples, step * 3, tonumber(settings.echo) or 0)
  output.sound("music/" .. name .. ".ogg", mixed, synth.RATE)
end
