---@meta

---Plays sounds and music: WAV, Ogg, MP3 or FLAC files under `assets/`, extension optional. Nothing
---here says what is playing, so a game runs the same with no sound device.
---@class audio
audio = {}

---@alias Volume "master"|"sound"|"music"|"ui"|string

---@class SoundChanges
---@field volume? number From 0 to 1.
---@field pan? number From -1, left, to 1, right.
---@field pitch? number From 0.125 to 8. At 2 it is an octave higher and twice as fast.
---@field fade? number Seconds in which to reach the volume.

---@class SoundOptions
---@field volume? number From 0 to 1 (default).
---@field pan? number From -1, left, to 1, right.
---@field pitch? number From 0.125 to 8. At 2 it is an octave higher and twice as fast.
---@field fade? number Seconds to fade in.
---@field at? ActorId Pans it by this actor's place on the screen, and fades it beyond the edges.
---@field loop? boolean Repeats until it is stopped, or its actor or else its level is gone.
---@field bus? Volume The default is `sound`, or `ui` during a pause if there is no `at`.

---@class MusicOptions
---@field volume? number From 0 to 1 (default).
---@field fade? number Seconds for the old music to fade out, and then for the new to fade in.
---@field crossfade? number Seconds, up to 60, for both at once, in place of `fade`.
---@field loop? boolean The default is true.

---Plays a sound. If it is looping already at the same actor, that loop takes the options.
---@param sound SoundName
---@param options? SoundOptions
---@return integer handle For `audio.adjust` and `audio.stop`. Saves hold it.
function audio.play(sound, options) end

---Changes a sound as it plays. One that is over is left alone.
---@param handle integer
---@param changes SoundChanges
function audio.adjust(handle, changes) end

---Stops one sound by its handle, a named sound wherever it is playing, or all. Music goes on.
---@param sound? integer|string
---@param fade? number Seconds to fade out.
function audio.stop(sound, fade) end

---Changes the music. If it is playing already, it carries on.
---@param music SoundName
---@param options? MusicOptions
function audio.music(music, options) end

---Stops the music.
---@param fade? number Seconds to fade out.
function audio.stop_music(fade) end

---Sets how loud the game wants a bus, apart from the player's volume. Saves hold it.
---@param bus Volume
---@param volume number Clamped between 0 and 1.
---@param fade? number Seconds in which to get there.
function audio.mix(bus, volume, fade) end

---The player's volume for a bus, from 0 to 1.
---@param bus Volume
---@return number
function audio.volume(bus) end

---Sets the player's volume for a bus, and keeps it for later runs.
---@param bus Volume
---@param volume number Clamped between 0 and 1.
function audio.set_volume(bus, volume) end
