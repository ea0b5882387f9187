-- The runtimes have decoders of their own, which an ordinary build takes from the system.
local harness = require "harness"
local targets = require "tests.targets.targets"

local function made_by(ending, ...)
  local path = harness.temporary(ending)
  local words = { ... }
  words[#words + 1] = path
  local result = harness.exec(words)
  assert.equal(0, result.status, result.err)
  return path
end

--- One pattern, in which one channel holds a square wave.
local function tracker_module()
  local wave = ("\100"):rep(16) .. ("\156"):rep(16)
  local sample_header = (">c22I2BBI2I2"):pack("square", #wave // 2, 0, 64, 0, #wave // 2)
  local header = ("c20c930BBc128c4"):pack("tone", sample_header, 1, 127, "", "M.K.")
  return header .. ("c1024"):pack("\1\172\16\0") .. wave
end

local TONE = made_by(".wav", "sh", "-c", 'sox -n -r 44100 -b 16 "$0" synth 1 sine 440 vol 0.5')
local SOUNDS = {
  ogg = harness.read(made_by(".ogg", "sox", TONE)),
  flac = harness.read(made_by(".flac", "sox", TONE)),
  mp3 = harness.read(made_by(".mp3", "lame", TONE)),
  opus = harness.read(made_by(".opus", "opusenc", TONE)),
  mod = tracker_module(),
}

local function is_loud(bytes)
  for at = 1, #bytes - 1, 2 do
    if ("<i2"):unpack(bytes, at) > 1000 then return true end
  end
  return false
end

local function assert_plays(target, name, bytes)
  local game = harness.folder { ["game.xml"] = '<Game width="64" height="64"/>', [name] = bytes }
  local heard = harness.temporary()
  local env = { SDL_VIDEODRIVER = "dummy", SDL_AUDIODRIVER = "disk", SDL_DISKAUDIOFILE = heard }
  local process <close> = harness.spawn(targets.command(target, { game }), { env = env })
  process:send('audio.music("tone")')
  harness.wait_until(function() return harness.exists(heard) and is_loud(harness.read(heard)) end,
    function() return "sound\n" .. process:err() end)
end

for _, target in ipairs(targets.names) do
  describe("the runtime for " .. target, function()
    -- Without a browser, the web's has nothing to play through.
    for ending, bytes in pairs(target == "web" and {} or SOUNDS) do
      it("plays ." .. ending, function() assert_plays(target, "assets/tone." .. ending, bytes) end)
    end

    for ending in ("png jpg gif bmp"):gmatch("%S+") do
      it("draws ." .. ending, function()
        local picture = made_by("." .. ending, "convert", "-size", "32x32", "xc:#808080")
        local game = harness.folder {
          ["game.xml"] = '<Game width="8" height="8" start="levels/a.xml"/>',
          ["levels/a.xml"] = '<Level><Actor x="4" y="4"><Render image="grey"/></Actor></Level>',
          ["assets/grey." .. ending] = harness.read(picture),
        }
        local shot = harness.temporary(".png")
        local arguments = { game, "--headless", "--ticks", 1, "--screenshot", shot }
        assert.equal("", targets.troupe(target, arguments).err)
        local color = harness.exec { "convert", shot, "-format", "%[hex:p{4,4}]", "info:" }.out
        assert.matches("^808080", color)
      end)
    end

    it("reads XML in the encoding that it declares", function()
      for encoding, text in pairs { ["windows-1252"] = "“é€”", Shift_JIS = "日本" } do
        local bytes = harness.exec({ "iconv", "-f", "UTF-8", "-t", encoding }, { stdin = text }).out
        local game = harness.folder { ["actors/a.xml"] = ('<?xml version="1.0" encoding="%s"?>'
          .. '<Actor type="Sign"><Render image="%s"/></Actor>'):format(encoding, bytes) }
        local result = targets.troupe(target, { "show", game, "Sign" })
        assert.matches(text, result.out .. result.err, 1, true)
      end
    end)
  end)
end
