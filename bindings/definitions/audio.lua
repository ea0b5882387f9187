---@meta

---Plays sounds and music: WAV, Ogg, MP3 or FLAC files under `assets/`, extension optional. Nothing
---here says what is playing, so a game runs the same with no sound device.
---@class audio
audio = {}

---@alias Volume "master"|"sound"|"music"

---@class SoundOptions
---@field volume? number From 0 to 1 (default).
---@field pan? number From -1, left, to 1, right.
---@field pitch? number From 0.125 to 8. At 2 it is an octave higher and twice as fast.
---@field at? ActorId Pans it by this actor's place on the screen, and fades it beyond the edges.
---@field loop? boolean Repeats until `audio.stop`. A sound that is looping is not started twice.

---@class MusicOptions
---@field volume? number From 0 to 1 (default).
---@field fade? number Seconds for the old music to fade out, and then for the new to fade in.
---@field loop? boolean The default is true.

---Plays a sound.
---@param sound string
---@param options? SoundOptions
function audio.play(sound, options) end

---Stops a sound wherever it is playing, or all sounds. Music goes on.
---@param sound? string
function audio.stop(sound) end

---Changes the music. If it is playing already, it carries on.
---@param music string
---@param options? MusicOptions
function audio.music(music, options) end

---Stops the music.
---@param fade? number Seconds to fade out.
function audio.stop_music(fade) end

---One of the player's volumes, from 0 to 1.
---@param which Volume
---@return number
function audio.volume(which) end

---Sets one of the player's volumes, and keeps it for later runs.
---@param which Volume
---@param volume number Clamped between 0 and 1.
function audio.set_volume(which, volume) end
