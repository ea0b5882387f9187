-- What tests/std cannot see from inside a game: pictures, sound, saves, edits and replacement.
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

local BUSY_LEVEL = [[<Level><Tiles size="32">
  #............................#
  #.........H..................#
  #.........H..................#
  ##############################
  </Tiles>
  <Spawn type="Player" name="player" x="80" y="80">
    <Health max="99"/><Melee action="attack"/><Ranged action="attack" angle="-5"/></Spawn>
  <Spawn type="Hud"/>
  <Spawn type="Guard" name="guard" x="400" y="80"/>
  <Spawn type="Guard" x="600" y="40"><Flying/><Ranged aim="true"/></Spawn>
  <Spawn type="Guard" x="800" y="40"><PathFollower/></Spawn>
  <Actor type="Keg"><Position x="300" y="80"/><PowderKeg/><Kinematic path="60,0"/>
    <Loot items="Guard"/><Particles><Burst on="exploded" life="3"/></Particles></Actor>
  <Actor type="Spikes"><Position x="200" y="80"/><Trigger/><Hazard/><Cycle/>
    <Relay><On event="activate" spawn="Shot" delay="0.7"/></Relay></Actor>
  <Actor type="Boots"><Position x="130" y="80"/><Trigger/><Pickup powerUp="speed" duration="3"/>
    <Render/><Tween><Track mode="ping_pong"/></Tween></Actor>
  <Actor type="Nest"><Position x="700" y="40"/><Spawner prototype="Guard"/></Actor>
</Level>]]

local function busy_game()
  local input = { "1 +right" }
  for tick = 20, 600, 40 do
    input[#input + 1] = ("%d +attack\n%d -attack\n%d +jump\n%d -jump")
      :format(tick, tick + 2, tick + 25, tick + 32)
  end
  return harness.folder {
    ["game.xml"] = '<Game id="busy" start="levels/a.xml"/>',
    ["levels/a.xml"] = BUSY_LEVEL,
    ["input.txt"] = table.concat(input, "\n"),
    ["actors/guard.xml"] = [[<Actor type="Guard"><Mover width="20" height="28"/><Health max="3"/>
      <Render/><HitFlash/><Trigger/><Hazard/><Stompable/><Stagger/><Patrol speed="40"/><Sight/>
      <Chase/><Flee below="0.4"/><Attacker/><Melee/><Score/></Actor>]],
  }
end

describe("the standard library", function()
  it("continues from a save exactly as an unbroken game does", function()
    local folder = busy_game()
    local function play(...)
      local result = harness.troupe({ "--headless", "--input", "input.txt", "--hash", ... },
        { cwd = folder })
      assert.same({ 0, "" }, { result.status, result.err })
      return result.out
    end
    local unbroken = play("--ticks", 600)
    for tick = 23, 599, 41 do
      play("--ticks", tick, "--save", "part.save")
      assert.equal(unbroken, play("--load", "part.save", "--ticks", 600 - tick), tick)
    end
  end)

  it("takes edits while the game runs", function()
    local folder = busy_game()
    local process <close> = harness.start { folder, "--headless" }
    process:ask("world.find('guard'):send('damage')")
    harness.edit(folder .. "/actors/guard.xml", 'speed="40"', 'speed="55"')
    process:wait_until("math.abs(world.find('guard'):get('Mover').vx) == 55", true)
    harness.edit(folder .. "/actors/guard.xml", 'max="3"', 'max="8"')
    process:wait_until("world.find('guard'):get('Health').max", 8)
    assert.equal("2", process:ask("world.find('guard'):get('Health').current"))
    assert.equal("8", process:ask("world.with('Flying')[1]:get('Health').current"))
  end)

  it("lets a game replace any component", function()
    local reference = harness.read("docs/standard-library.md")
    local names = reference:match("| The player |.-\n\n")
    local script = {}
    for name in names:gmatch("`(%a+)`") do
      script[#script + 1] = ('component "%s" { props = { own = 1 } }'):format(name)
    end
    assert.is_true(#script > 50)
    local files = { ["scripts/own.lua"] = table.concat(script, "\n") }
    local folder = game(actor('<Health own="2"/>'), files)
    local result = harness.troupe { folder, "--headless", "--ticks", 5 }
    assert.same({ 0, "" }, { result.status, result.err })
  end)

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
