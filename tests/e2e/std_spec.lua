-- What the standard library shows and plays, which tests/std cannot see from inside a game.
local harness = require "harness"
local screen = require "screen"

local function game(actors, files)
  files = files or {}
  files["game.xml"] = '<Game id="library" width="320" height="180" start="levels/a.xml"/>'
  files["levels/a.xml"] = ('<Level gravity="0">%s</Level>'):format(actors)
  return harness.folder(files)
end

local function actor(components, tags)
  return ('<Actor type="It" name="it" tags="%s"><Position x="160" y="90"/>%s</Actor>')
    :format(tags or "", components)
end

-- A Cycle sends `activate` at once.
local function at_start(event)
  return ('<Cycle onTime="99"/><Relay><On event="activate" send="%s"/></Relay>'):format(event)
end

local function picture(actors, ticks)
  local file = harness.temporary(".png")
  local result = harness.troupe(
    { game(actors), "--headless", "--ticks", ticks or 5, "--screenshot", file })
  assert.same({ 0, "" }, { result.status, result.err })
  return screen.picture(file)
end

local function count(image, color)
  local found = 0
  for y = 0, image.height - 1 do
    for x = 0, image.width - 1 do found = found + (image:at(x, y) == color and 1 or 0) end
  end
  return found
end

describe("the standard library", function()
  it("draws a Shape the size of the body, unless it is hidden", function()
    local shape = '<Mover width="20" height="10"/><Shape color="#00ff00"/>'
    local image = picture(actor(shape))
    assert.same({ 200, 150, 85 }, { count(image, "00ff00"), image:find("00ff00") })
    assert.is_nil(picture(actor(shape .. '<Render visible="false"/>')):find("00ff00"))
  end)

  it("writes a Label, only near a player if it has a range", function()
    local label = actor('<Label text="Hi" color="#00ff00" range="20"/>')
    assert.is_nil(picture(label):find("00ff00"))
    assert.is_number(picture(label .. actor("", "player")):find("00ff00"))
  end)

  it("shows the health that is left in the Hud and the BossBar", function()
    for component, tags in pairs {
      ['<Hud healthColor="#00ff00"/>'] = "player",
      ['<BossBar color="#00ff00"/>'] = "",
    } do
      local whole = '<Health max="2"/>' .. component
      local full = count(picture(actor(whole, tags)), "00ff00")
      assert.is_true(full > 0)
      assert.equal(full / 2, count(picture(actor(whole .. at_start "damage", tags)), "00ff00"))
    end
  end)

  it("marks a Menu's selected item", function()
    local image = picture(actor([[<Menu selectedColor="#00ff00" color="#ff0000">
      <Item text="Play"/><Item text="Quit"/></Menu>]]))
    assert.is_true(select(2, image:find("00ff00")) < select(2, image:find("ff0000")))
  end)

  it("throws Particles the way that they are told", function()
    local burst = '<Burst color="#00ff00" angle="0" spread="0" gravity="0" speed="200" life="1"/>'
    local x, y = picture(actor("<Particles>" .. burst .. "</Particles>"), 20):find("00ff00")
    assert.is_true(x > 170 and math.abs(y - 90) <= 2)
  end)

  it("shakes the picture at a ScreenShake's event", function()
    local shape = '<Shape color="#00ff00"/><ScreenShake on="boom" pixels="20" seconds="9"/>'
    assert.is_true(picture(actor(shape)):difference(picture(actor(shape .. at_start "boom"))) > 0)
  end)

  it("plays Sounds at their events, over the Music", function()
    local function steady(level)
      local samples = ("<i2"):pack(level):rep(44100)
      return ("<c4I4c8I4I2I2I4I4I2I2c4I4"):pack("RIFF", 36 + #samples, "WAVEfmt ", 16, 1, 1, 44100,
        88200, 2, 16, "data", #samples) .. samples
    end
    local folder = game(
      actor('<Music file="tune" fade="0"/><Sounds><Sound on="ring" file="bell"/></Sounds>', "ui"),
      { ["assets/tune.wav"] = steady(1024), ["assets/bell.wav"] = steady(4096) })
    local recording = harness.temporary()
    local process <close> = harness.start({ folder }, {
      env = { SDL_VIDEODRIVER = "dummy", SDL_AUDIODRIVER = "disk", SDL_DISKAUDIOFILE = recording },
    })
    local function hear(level)
      harness.wait_until(function()
        return harness.exists(recording)
          and harness.read(recording):find(("<i2"):pack(level):rep(100), 1, true)
      end, function() return level .. " in the recording\n" .. process:err() end)
    end
    hear(1024)
    process:send("world.find('it'):send('ring')")
    hear(5120)
  end)
end)
