local maths = require "std.lib.maths"

---@class Sounds: Component
local Sounds = component "Sounds" {
  doc = "Plays sounds at its actor's events, from its place on the screen.",
  props = {
    sounds = prop.list {
      element = "Sound",
      key = "on",
      doc = "What it plays.",
      of = {
        on = prop.list {
          of = "string",
          doc = "The events. With none, it plays as the actor starts.",
        },
        file = prop.sound { doc = "The sound." },
        volume = prop.number { default = 1, min = 0, max = 1, doc = "Its loudness." },
        pitch = prop.number { default = 1, min = 0.25, max = 4, doc = "2 is an octave higher." },
        vary = prop.number { default = 0, min = 0, max = 0.5, doc = "How far the pitch strays." },
        bus = prop.string { doc = "The default is `ui` for an actor tagged so, else `sound`." },
      },
    },
    positional = prop.boolean {
      default = true,
      doc = "They fade beyond the screen's edges. An actor tagged `ui` is always heard.",
    },
  },
}

---@param sound { file: string?, volume: number, pitch: number, vary: number, bus: string? }
function Sounds:play(sound)
  if not sound.file then return end
  local stray = sound.vary * (maths.noise(world.tick(), 0) * 2 - 1)
  local is_ui = self.actor:has_tag("ui")
  audio.play(sound.file, {
    volume = sound.volume,
    pitch = sound.pitch * (1 + stray),
    at = self.positional and not is_ui and self.actor or nil,
    bus = sound.bus or (is_ui and "ui" or "sound"),
  })
end

function Sounds:post_init()
  for _, sound in ipairs(self.sounds) do
    if #sound.on == 0 then self:play(sound) end
  end
end

---@param name string
function Sounds:on_event(name)
  for _, sound in ipairs(self.sounds) do
    if maths.contains(sound.on, name) then self:play(sound) end
  end
end
