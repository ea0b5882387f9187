local activation = require "std.lib.activation"

---@class Music: Switchable
---@field started? boolean
local Music = component "Music" {
  doc = "Changes the music as its actor starts, or is activated. The same piece carries on.",
  props = {
    file = prop.sound { doc = "The music. Without one, the music stops." },
    volume = prop.number { default = 1, min = 0, max = 1, doc = "Its loudness." },
    fade = prop.number { default = 0.5, min = 0, doc = "Seconds for each of fading out and in." },
    crossfade = prop.number {
      default = 0,
      min = 0,
      max = 60,
      doc = "Seconds in which it fades in over the old music, in place of `fade`.",
    },
    loop = prop.boolean { default = true, doc = "It repeats." },
    active = activation.prop "It plays",
  },
}

activation.install(Music)

function Music:post_init()
  self.started = true
  if self.active then self:refresh() end
end

function Music:refresh()
  if self.active and self.file then
    audio.music(self.file, {
      volume = self.volume,
      fade = self.fade,
      crossfade = self.crossfade,
      loop = self.loop,
    })
  else
    audio.stop_music(self.fade)
  end
end

-- A save holds the music, which a script may have changed since. One of format 1 does not.
function Music:on_reload()
  if not self.started then self:post_init() end
end
