-- SDL's disk driver writes what would be heard into a file: 16-bit stereo at 44,100 Hz.
local harness = require "harness"

local function wav_of(samples, more_chunks)
  more_chunks = more_chunks or ""
  local channels = 2
  return ("<c4I4c8I4I2I2I4I4I2I2c4I4"):pack("RIFF", 36 + #samples + #more_chunks, "WAVEfmt ", 16, 1,
    channels, 44100, 176400, 4, 16, "data", #samples) .. samples .. more_chunks
end

-- A level that never changes, so that each sample shows which sounds were playing, and how loud.
local function wav(level, frames, more_chunks)
  return wav_of(("<i2i2"):pack(level, level):rep(frames), more_chunks)
end

local function play(env, files)
  local folder = harness.folder {
    ["game.xml"] = '<Game id="sounds" width="64" height="64" start="levels/a.xml">'
      .. '<Bus name="voice"/><Bus name="choir" parent="music"/></Game>',
    ["levels/a.xml"] = "<Level/>",
    ["actors/torch.xml"] = '<Actor type="Torch"/>',
    ["assets/beep.wav"] = wav(8000, 4000),
    ["assets/tune.wav"] = wav(4000, 44100),
  }
  for path, bytes in pairs(files or {}) do harness.write(folder .. "/" .. path, bytes) end
  local recording = harness.temporary()
  env = env or { SDL_AUDIODRIVER = "disk", SDL_DISKAUDIOFILE = recording }
  recording = env.SDL_DISKAUDIOFILE or recording
  env.SDL_VIDEODRIVER, env.TROUPE_RENDERER = "dummy", "software"
  local game = harness.start({ folder }, { env = env })

  -- How many frames were exactly this loud.
  local function count(left, right)
    local bytes = harness.exists(recording) and harness.read(recording) or ""
    local wanted, found = ("<i2i2"):pack(left, right), 0
    for i = 1, #bytes - 3, 4 do found = found + (bytes:sub(i, i + 3) == wanted and 1 or 0) end
    return found
  end
  local function hear(left, right, frames)
    harness.wait_until(function() return count(left, right) >= frames end,
      function() return ("%d frames of %d, %d\n%s"):format(frames, left, right, game:err()) end)
  end
  return game, hear, count, folder, recording
end

-- Gives a function that runs a line, and waits for a steady level that was not heard before it.
local function listener(game, recording)
  return function(line, level)
    local from = harness.exists(recording) and #harness.read(recording) or 0
    game:send(line)
    local steady = ("<i2"):pack(level):rep(2 * 4000)
    harness.wait_until(function()
      return harness.exists(recording) and harness.read(recording):find(steady, from + 1, true)
    end, function() return ("%d after %s\n%s"):format(level, line, game:err()) end)
  end
end

describe("audio", function()
  it("plays a sound at its volume, pan and pitch", function()
    local process, hear, count = play()
    local game <close> = process
    game:send("audio.play('beep', { volume = 0.5, pan = -1, pitch = 2 })")
    hear(4000, 0, 2000)
    game:send("audio.set_volume('master', 0.5) audio.set_volume('sound', 0.5) audio.play('beep')")
    hear(2000, 2000, 4000)
    assert.equal(2000, count(4000, 0))
  end)

  it("fades music in, mixes loops over it, and takes in an edited sound", function()
    local process, hear, count, folder = play()
    local game <close> = process
    game:send("audio.music('tune', { fade = 0.5 })")
    hear(4000, 4000, 100)
    local step = 127
    while step > 0 and count(4000 * step // 128, 4000 * step // 128) == 0 do step = step - 1 end
    assert.is_true(step > 0, "it was never softer")
    game:send("audio.play('beep', { loop = true })")
    hear(12000, 12000, 9000)
    harness.write(folder .. "/assets/beep.wav", wav(500, 4000))
    hear(4500, 4500, 9000)
    game:send("audio.stop_music()")
    hear(500, 500, 100)
  end)

  it("plays the old music on through a broken edit, and then the mended one", function()
    local process, hear, count, folder = play()
    local game <close> = process
    game:send("audio.music('tune', { fade = 0 })")
    hear(4000, 4000, 100)
    harness.write(folder .. "/assets/tune.wav", "RIFF")
    game:wait_for("assets/tune.wav: error")
    hear(4000, 4000, count(4000, 4000) + 20000)
    harness.write(folder .. "/assets/tune.wav", wav(2000, 44100))
    hear(2000, 2000, 100)
  end)

  it("names a sound that is missing or broken", function()
    local process, _, _, folder = play()
    local game <close> = process
    game:send("audio.play('bepe')")
    game:wait_for("did you mean 'beep'")
    harness.write(folder .. "/assets/tune.wav", wav(1, 1):sub(1, 20))
    game:send("audio.music('tune')")
    game:wait_for("assets/tune.wav: error")
  end)

  it("holds loops during a pause, but not the music or a menu's", function()
    local process, _, _, _, recording = play()
    local _ <close>, after = process, listener(process, recording)
    after("audio.music('tune', { volume = 0.25 }) audio.play('beep', { loop = true })", 9000)
    after("world.paused = true", 1000)
    after("audio.play('tune', { loop = true })", 5000)
    after("world.paused = false", 13000)
  end)

  it("plays after a load what was looping at the save, and ends loops with their level", function()
    local process, _, _, _, recording = play()
    local _ <close>, after = process, listener(process, recording)
    after("world.data.hum = audio.play('beep', { loop = true, volume = 0.5 }) "
      .. "audio.music('tune', { volume = 0.25 }) world.save('a')", 5000)
    after("audio.stop() audio.stop_music() audio.play('tune', { loop = true, volume = 0.5 })", 2000)
    after("world.load('a')", 5000)
    after("audio.adjust(world.data.hum, { volume = 0.25 })", 3000)
    after("world.load_level('levels/a.xml')", 1000)
  end)

  it("plays after a load or a rewind the music and loops of that time, not the level's", function()
    local level = '<Level><Actor type="Band"><Music file="tune" fade="0"/></Actor></Level>'
    local process, _, _, _, recording = play(nil, { ["levels/a.xml"] = level })
    local game <close>, after = process, listener(process, recording)
    after("audio.music('beep', { volume = 0.25 }) world.save('a')", 2000)
    after("audio.stop_music() audio.play('tune', { loop = true, volume = 0.25 })", 1000)
    after("world.load('a')", 2000)
    local tick = game:ask("world.tick()")
    after("audio.play('beep', { loop = true })", 10000)
    after(("rewind((world.tick() - %d) / 60)"):format(tick), 2000)
  end)

  it("gives each actor its own loop, which ends with it", function()
    local process, _, _, _, recording = play()
    local _ <close>, after = process, listener(process, recording)
    after("for _ = 1, 2 do audio.play('tune', { loop = true, "
      .. "at = world.spawn('Torch', camera.to_world(32, 32)) }) end", 8000)
    after("world.actors()[1]:destroy()", 4000)
  end)

  it("adjusts and stops one sound by its handle", function()
    local process, _, _, _, recording = play()
    local _ <close>, after = process, listener(process, recording)
    after("world.data.a = audio.play('tune', { pitch = 0.125 })", 4000)
    after("world.data.b = audio.play('tune', { pitch = 0.125, volume = 0.25 })", 5000)
    after("audio.adjust(world.data.a, { volume = 0.5 })", 3000)
    after("audio.stop(world.data.b, 0.2)", 2000)
  end)

  it("multiplies the player's volume and the game's mix, up the buses", function()
    local process, _, _, _, recording = play()
    local _ <close>, after = process, listener(process, recording)
    after("audio.play('beep', { loop = true, bus = 'voice' })", 8000)
    after("audio.set_volume('voice', 0.5) audio.set_volume('music', 0)", 4000)
    after("audio.mix('sound', 0.5, 0.2)", 2000)
    after("audio.play('beep', { loop = true, bus = 'choir' }) audio.set_volume('music', 1)", 8000)
  end)

  it("cross-fades with both pieces heard, and no frame of the new one lost or repeated", function()
    local rising = {}
    for i = 1, 4 * 44100 do rising[i] = ("<i2i2"):pack(0, i % 30000) end
    local process, hear, _, _, recording = play(nil, {
      ["assets/old.wav"] = wav_of(("<i2i2"):pack(10000, 0):rep(44100)),
      ["assets/new.wav"] = wav_of(table.concat(rising)),
    })
    local game <close> = process
    game:send("audio.music('old')")
    hear(10000, 0, 100)
    game:send("audio.music('new', { crossfade = 1.1 })")
    -- From a little before the stream takes over, at two seconds.
    local later = table.concat(rising, "", 2 * 44100 - 1000, 3 * 44100)
    harness.wait_until(function() return harness.read(recording):find(later, 1, true) end,
      function() return "the new piece, whole\n" .. game:err() end)
    local bytes, together = harness.read(recording), 0
    for i = 1, #bytes - 3, 4 do
      local old, new = ("<i2i2"):unpack(bytes, i)
      if old > 0 and new > 0 then together = together + 1 end
    end
    assert.is_true(together > 4000, together .. " frames had both")
  end)

  it("plays a WAV that has loop points only once when told not to loop", function()
    local loop_points = ("<c4I4"):pack("smpl", 60) .. ("<I4"):rep(15)
      :pack(0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 100, 2000, 0, 0)
    local process, hear, count = play(nil, { ["assets/jingle.wav"] = wav(700, 5000, loop_points) })
    local game <close> = process
    game:send("audio.music('jingle', { loop = false })")
    hear(700, 700, 1)
    hear(0, 0, count(0, 0) + 20000)
    assert.equal(5000, count(700, 700))
  end)

  it("says once that there is no device, and plays when one comes", function()
    local missing = harness.temporary() .. "/later"
    local process, hear = play { SDL_AUDIODRIVER = "disk", SDL_DISKAUDIOFILE = missing .. "/out" }
    local game <close> = process
    game:send("audio.music('tune') audio.play('beep', { loop = true })")
    game:wait_for("there is no sound until a device is found")
    harness.write(missing .. "/out", "")
    hear(12000, 12000, 100)
    assert.equal(1, select(2, game:err():gsub("there is no sound", "")))
  end)

  it("reports a bus whose parent is unknown", function()
    local game = harness.folder {
      ["game.xml"] = '<Game id="a">\n<Bus name="voice" parent="speech"/></Game>',
    }
    local message = "game.xml:2: error: bus 'voice': no bus 'speech' is declared before it"
    assert.matches(message, harness.troupe { "check", game }.err, 1, true)
  end)
end)
