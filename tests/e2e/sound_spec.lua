-- SDL's disk driver writes what would be heard into a file: 16-bit stereo at 44,100 Hz.
local harness = require "harness"

-- A level that never changes, so that each sample shows which sounds were playing, and how loud.
local function wav(level, frames)
  local samples = ("<i2"):pack(level):rep(frames)
  return ("<c4I4c8I4I2I2I4I4I2I2c4I4"):pack("RIFF", 36 + #samples, "WAVEfmt ", 16, 1, 1, 44100,
    88200, 2, 16, "data", #samples) .. samples
end

local function play(env)
  local folder = harness.folder {
    ["game.xml"] = '<Game id="sounds" width="64" height="64"/>',
    ["assets/beep.wav"] = wav(8000, 4000),
    ["assets/tune.wav"] = wav(4000, 44100),
  }
  local recording = harness.temporary()
  env = env or { SDL_AUDIODRIVER = "disk", SDL_DISKAUDIOFILE = recording }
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
  return game, hear, count, folder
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

  it("plays on in silence with no device", function()
    local game <close> = play { SDL_AUDIODRIVER = "none" }
    game:send("audio.music('tune') audio.play('beep')")
    game:wait_until("world.tick() > 10", true)
    assert.equal("", game:stop().err)
  end)
end)
