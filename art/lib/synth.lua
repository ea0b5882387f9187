local pattern = require "art.lib.pattern"

---A small synthesiser: notes are added into a buffer of samples.
local synth = { RATE = 22050 }

local TAU = 2 * math.pi

---@class art.Note
---@field wave "sine"|"triangle"|"square"|"reed"|"bell"|"noise"
---@field pitch number In hertz.
---@field length number Seconds until it is let go.
---@field volume number
---@field at? number When it starts.
---@field to? number The pitch that it slides to.
---@field attack? number
---@field decay? number How fast it dies away, per second.
---@field vibrato? number As a fraction of the pitch.
---@field cutoff? number Of a low-pass filter, in hertz.

---A pulse built from the harmonics that fit, since a plain one aliases on high notes.
---@param duty number
local function pulse(duty)
  return function(phase, pitch)
    local sum = 0
    for harmonic = 1, math.min(14, synth.RATE * 0.45 // pitch) do
      sum = sum + math.sin(harmonic * math.pi * duty) * math.cos(harmonic * phase * TAU) / harmonic
    end
    return sum
  end
end

---@type table<string, fun(phase: number, pitch: number): number>
local WAVES = {
  sine = function(phase) return math.sin(phase * TAU) end,
  triangle = function(phase) return math.abs((phase + 0.75) % 1 * 4 - 2) - 1 end,
  square = pulse(0.5),
  reed = pulse(0.25),
  bell = function(phase) return math.sin(phase * TAU + math.sin(phase * TAU * 3) * 0.7) end,
  noise = function(phase) return pattern.chance(math.floor(phase)) * 2 - 1 end,
}

---@param seconds number
---@return number[] silence
function synth.buffer(seconds)
  local samples = {}
  for index = 1, math.floor(seconds * synth.RATE) do
    samples[index] = 0
  end
  return samples
end

---What runs past the end of the buffer comes round to its start, so that a tune loops cleanly.
---@param samples number[]
---@param note art.Note
function synth.play(samples, note)
  local start, release = math.floor((note.at or 0) * synth.RATE), 0.04
  local smoothing = 1 - math.exp(-TAU * (note.cutoff or 5000) / synth.RATE)
  local phase, filtered = 0, 0
  for offset = 0, math.floor((note.length + release) * synth.RATE) do
    local time = offset / synth.RATE
    local slid = math.min(1, time / note.length)
    local pitch = note.pitch * ((note.to or note.pitch) / note.pitch) ^ slid
    local wobble = math.sin(time * TAU * 6) * (note.vibrato or 0) * math.min(1, time * 4)
    local level = math.min(1, time / (note.attack or 0.003), 1 - (time - note.length) / release)
    phase = phase + pitch * (1 + wobble) / synth.RATE
    filtered = filtered + (WAVES[note.wave](phase, pitch) - filtered) * smoothing
    local index = (start + offset) % #samples + 1
    samples[index] = samples[index] + filtered * level * note.volume
      * math.exp(-time * (note.decay or 0))
  end
end

---@param samples number[]
---@param delay number
---@param strength number
---@return number[] echoed With the echoes wrapped round, and its peak at 0.7.
function synth.master(samples, delay, strength)
  local mixed, peak, gap = {}, 0, math.floor(delay * synth.RATE)
  for index = 1, #samples do
    mixed[index] = 0
    for bounce = 0, 3 do
      mixed[index] = mixed[index] + samples[(index - 1 - gap * bounce) % #samples + 1]
        * strength ^ bounce
    end
    peak = math.max(peak, math.abs(mixed[index]))
  end
  for index, sample in ipairs(mixed) do
    mixed[index] = sample * 0.7 / peak
  end
  return mixed
end

local SEMITONES = { c = 0, d = 2, e = 4, f = 5, g = 7, a = 9, b = 11 }
local ACCIDENTALS = { ["#"] = 1, b = -1, [""] = 0 }

---@param name string Such as a4, f#5 or bb3.
---@return number hertz
function synth.pitch(name)
  local letter, accidental, octave = name:match("^([a-g])([#b]?)(%d)$")
  assert(letter, "'" .. name .. "' is not a note")
  return 440 * 2 ^ ((SEMITONES[letter] + ACCIDENTALS[accidental] + octave * 12 - 57) / 12)
end

return synth
