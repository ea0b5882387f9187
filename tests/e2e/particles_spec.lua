-- Particles as they are drawn, on black.
local harness = require "harness"
local level_files = require "level_files"
local screen = require "screen"

-- One that goes right from 20,45 at 60 pixels a second, for a second.
local DART = {
  count = 1, angle = 0, spread = 0, gravity = 0, speed = 60, speed_variation = 0, drag = 0,
  life = 1, life_variation = 0, size = 4, sizes = "1", colors = "#00ff00",
}

local function game(particles, files)
  files = files or {}
  files["game.xml"] =
    '<Game id="particles" width="160" height="90" background="#000000" start="levels/a.xml"/>'
  files["levels/a.xml"] = ([[<Level gravity="0"><Actor type="Fountain" name="fountain">
    <Position x="20" y="45"/>%s</Actor></Level>]]):format(particles)
  return harness.folder(files)
end

--- DART with changes; false leaves a field out.
local function burst(changes)
  local words = {}
  for _, fields in ipairs { DART, changes } do
    for key, value in pairs(fields) do
      if value and (fields == changes or changes[key] == nil) then
        words[#words + 1] = ('%s="%s"'):format(key, value)
      end
    end
  end
  return ("<Particles><Burst %s/></Particles>"):format(table.concat(words, " "))
end

local function shot(folder, ticks, ...)
  local file = harness.temporary(".png")
  local result =
    harness.troupe { folder, "--headless", "--ticks", ticks, "--screenshot", file, ... }
  assert.same({ 0, "" }, { result.status, result.err })
  return screen.picture(file)
end

--- The left, top, width and height of all that is not black.
local function extent(picture)
  local left, top, right, bottom = math.huge, math.huge, -1, -1
  for y = 0, picture.height - 1 do
    for x = 0, picture.width - 1 do
      if picture:at(x, y) ~= "000000" then
        left, top = math.min(left, x), math.min(top, y)
        right, bottom = math.max(right, x), math.max(bottom, y)
      end
    end
  end
  return right < 0 and {} or { left, top, right - left + 1, bottom - top + 1 }
end

local function after(ticks, changes, files)
  return shot(game(burst(changes), files), ticks)
end

describe("a particle", function()
  it("moves by its speed, drag, gravity and wind, and ends with its life", function()
    assert.same({ 48, 43, 4, 4 }, extent(after(30, {})))
    assert.same({ 42, 43, 4, 4 }, extent(after(30, { drag = 0.8 })))
    assert.same({ 43, 53, 4, 4 }, extent(after(30, { gravity = 80, wind = -40 })))
    assert.same({}, extent(after(61, {})))
  end)

  it("goes through its colours and sizes", function()
    local picture = after(15, { colors = "#ff0000 #0000ff #0000ff00", sizes = "1 5" })
    assert.same({ 31, 41, 8, 8 }, extent(picture))
    assert.equal("800080", picture:at(35, 45))
    assert.equal("000080", after(45, { colors = "#ff0000 #0000ff #0000ff00" }):at(65, 45))
  end)

  it("adds up with others when it is blended so", function()
    assert.equal("400000", after(30, { count = 3, colors = "#400000" }):at(50, 45))
    assert.equal("c00000", after(30, { count = 3, colors = "#400000", blend = "add" }):at(50, 45))
  end)

  it("may be a disc, or a square that spins", function()
    local disc = after(30, { round = true, size = 20 })
    assert.same({ { 40, 35, 20, 20 }, "000000" }, { extent(disc), disc:at(41, 36) })
    assert.is_true(extent(after(30, { spin = 90, size = 20, count = 20 }))[3] > 25)
  end)

  it("plays an image's frames, scaled, and turned the way that it goes", function()
    local sheet = level_files.bmp(16, 2, function(x) return x < 8 and 0xff0000 or 0x0000ff end)
    local files = { ["assets/bolt@8x2.bmp"] = sheet }
    local early = after(15, { image = "bolt", colors = false, sizes = 2 }, files)
    assert.same({ { 27, 43, 16, 4 }, "ff0000" }, { extent(early), early:at(35, 45) })
    local late = after(36, { image = "bolt", colors = false, angle = 90, aligned = true }, files)
    assert.same({ { 19, 77, 2, 8 }, "0000ff" }, { extent(late), late:at(20, 81) })
  end)
end)

describe("a burst", function()
  it("starts all over its box", function()
    local box = extent(after(1, { count = 999, speed = 0, x = 60, width = 100, height = 40 }))
    for i, expected in ipairs { 28, 23, 104, 44 } do assert.near(expected, box[i], 2) end
  end)

  it("with a rate goes on for its duration, and can start warm", function()
    assert.same({ 18, 43, 34, 4 }, extent(after(30, { rate = 20 })))
    assert.same({ 33, 43, 19, 4 }, extent(after(30, { rate = 20, duration = 0.25 })))
    assert.is_true(extent(after(1, { rate = 20, warm = true }))[3] > 55)
  end)

  it("with a rate leaves its particles along the way of its actor", function()
    local folder = game(burst { rate = 60, speed = 0, life = 0.5 } .. '<Mover vx="60" vy="-30"/>')
    local picture = shot(folder, 60)
    assert.same({ "000000", "00ff00", "00ff00" },
      { picture:at(40, 35), picture:at(56, 27), picture:at(76, 17) })
  end)

  it("has the same defaults in draw.particles as in XML", function()
    local function drawn(fields)
      return shot(game("<Particles><Burst on='never'/></Particles><Own/>", {
        ["scripts/own.lua"] = ([[local Own = component "Own" {}
          function Own:draw() draw.particles(%s, { x = 80, seed = 3 }) end]]):format(fields),
      }), 15)
    end
    local bare = drawn "{}"
    assert.is_true(#extent(bare) > 0)
    assert.equal(0, bare:difference(drawn "self.actor:get('Particles').bursts[1]"))
  end)
end)

describe("particles and time", function()
  local FOUNTAIN = burst { rate = 300, spread = 90, speed_variation = 0.5, sway = 3, gravity = 40 }
    .. '<Mover vx="30"/>'

  it("go on from a save as if nothing had happened", function()
    local folder, save = game(FOUNTAIN), harness.temporary()
    assert.equal(0, shot(folder, 40, "--save", save):difference(shot(folder, 0, "--load", save)))
    assert.equal(0, shot(folder, 50):difference(shot(folder, 10, "--load", save)))
  end)

  it("stand still in a pause, and follow the time scale", function()
    local folder, save = game(burst {}), harness.temporary()
    local before = shot(folder, 20, "--eval", "world.paused = true", "--save", save)
    assert.equal(0, before:difference(shot(folder, 25, "--load", save)))
    shot(folder, 20, "--eval", "world.time_scale = 0.25", "--save", save)
    assert.same({ 48, 43, 4, 4 }, extent(shot(folder, 40, "--load", save)))
  end)

  for format = 1, 2 do
    -- Each holds tick 20 of this level, as a version that drew particles in Lua played it.
    it("go on from a save in format " .. format, function()
      local folder = game [[<Particles interval="2"><Burst count="40" color="#00ff00" angle="0"
        spread="0" gravity="0" speed="100" life="1"/></Particles>]]
      local save = ("tests/e2e/fixtures/cloud-%d.save"):format(format)
      local loaded, played = extent(shot(folder, 5, "--load", save)), extent(shot(folder, 25))
      for i = 1, 4 do assert.near(played[i], loaded[i], 3) end
      assert.same({}, extent(shot(folder, 45, "--load", save)))
    end)
  end
end)

describe("particles in a window", function()
  it("look through OpenGL as they do in a screenshot", function()
    local folder, save = game(burst { count = 20000, spread = 360, speed_variation = 1, size = 2,
      colors = "#ff804020 #2040ff20", blend = "screen" }), harness.temporary()
    local expected = shot(folder, 30, "--eval", "world.paused = true", "--save", save)
    -- Mesa never frees its shader compiler.
    local env = { TROUPE_RENDERER = "opengl", ASAN_OPTIONS = "detect_leaks=0" }
    local window <close> = screen.play({ folder, "--load", save }, env)
    window:resize(160, 90)
    window:wait_to_see("the cloud", function(picture) return picture:difference(expected) <= 8 end)
  end)
end)

describe("Particles", function()
  local function passes(body, files)
    files["tests/a_test.lua"] =
      ('test("it", function(t) t:level "levels/a.xml"\n%s end)'):format(body)
    local result = harness.troupe { "test", game(burst { rate = 10 }, files) }
    assert.equal(0, result.status, result.out .. result.err)
  end

  it("keep one stream while active, in each level that their actor is carried to", function()
    passes([[local fountain = world.find "fountain"
      local function clouds_later() t:step(70) return #world.with "ParticleCloud" end
      t:equal(clouds_later(), 1)
      fountain:send "deactivate"
      t:equal(clouds_later(), 0)
      fountain:send "activate"
      t:step()
      world.load_level("levels/b.xml", { carry = { fountain } })
      t:equal(clouds_later(), 1)
      fountain:destroy()
      t:equal(clouds_later(), 0)]], { ["levels/b.xml"] = "<Level/>" })
  end)

  it("can be extended", function()
    passes("t:equal(world.data.thrown, 1)", { ["scripts/more.lua"] = [[extend "Particles" {
      throw = function(self, inner, index) world.data.thrown = index return inner(self, index) end,
    }]] })
  end)
end)
