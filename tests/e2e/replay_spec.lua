local Game = require "saved_game"
local harness = require "harness"

local PLAY = "5 +right\n40 +jump\n45 -jump\n130 -right\n131 +left\n200 +jump\n"

describe("a recording", function()
  local game, recording
  before_each(function() game, recording = Game.copy(), harness.temporary(".replay") end)

  local function record(input, ...)
    return game:run("--input", Game.input(input), "--ticks", 250, "--record", recording,
      "--hash", ...)
  end

  local function refused(cause)
    local result = game:try("--replay", recording)
    assert.equal(1, result.status)
    assert.matches(recording .. ": error: ", result.err, 1, true)
    assert.matches(cause, result.err, 1, true)
  end

  it("replays exactly, from a seed or from a save, and is small", function()
    assert.equal(record(PLAY, "--seed", 42), game:run("--replay", recording, "--hash"))
    assert.is_true(#harness.read(recording) < 4096)
    local save = harness.temporary()
    game:run("--ticks", 20, "--seed", 7, "--save", save)
    local hash = record(PLAY, "--load", save)
    os.remove(save)
    assert.equal(hash, game:run("--replay", recording, "--hash"))
  end)

  it("holds the settings and slots that were used, and leaves the player's alone", function()
    game:run("--ticks", 33, "--eval", "world.save('quick') settings.set('pace', 55)")
    local hash = record("2 +right\n9 +load\n10 -load\n50 +save\n51 -save\n")
    local other = Game.copy()
    assert.equal(hash, other:run("--replay", recording, "--hash"))
    assert.is_false(harness.exists(other.user_folder))
  end)

  it("names the first tick that differs, and the file that changed", function()
    record(PLAY)
    game:edit("scripts/cast.lua", "local Vector", "-- Harmless.\nlocal Vector")
    game:edit("game.xml", "<Action", '<Action name="new" keys="N"/><Action')
    game:run("--replay", recording)
    game:edit("game.xml", '<Action name="new" keys="N"/>', "")
    game:edit("scripts/cast.lua", "jump = 300", "jump = 310")
    refused("differs at tick 40; the content has changed: scripts/cast.lua was edited")
  end)

  it("names a data file that changed, or says that another version made it", function()
    local folder = harness.folder {
      ["game.xml"] = '<Game id="cards"><Global type="Deck"/></Game>',
      ["actors/deck.xml"] = '<Actor type="Deck"><Deck/></Actor>',
      ["assets/wolf.json"] = "[3]",
      ["scripts/deck.lua"] = [[local Deck = component "Deck" {}
        function Deck:init() self.power = assets.json("wolf.json")[1] end]],
    }
    local function replay()
      return harness.troupe({ folder, "--headless", "--replay", recording }).err
    end
    harness.troupe { folder, "--headless", "--ticks", 5, "--record", recording }
    harness.write(folder .. "/assets/wolf.json", "[4]")
    assert.matches("assets/wolf.json was edited", replay(), 1, true)
    harness.write(folder .. "/scripts/std/newer.lua", "-- From a later version.")
    assert.matches("another version of Troupe made it", replay(), 1, true)
  end)

  it("names the tick of a difference that moves nothing and soon passes", function()
    record(PLAY)
    game:edit("scripts/cast.lua", "function Keeper:update()",
      "function Keeper:update() self.odd = world.tick() == 77 or nil")
    refused("differs at tick 77;")
  end)

  it("names the second of such a difference in a large world", function()
    game:edit("scripts/cast.lua", "function Keeper:init()",
      "function Keeper:init() self.ballast = ('x'):rep(200000)")
    record(PLAY)
    game:edit("scripts/cast.lua", "function Keeper:update()",
      "function Keeper:update() self.late = world.tick() > 245 or nil")
    refused("differs at tick 250 (it last matched in full at tick 240)")
  end)

  it("plays what a crash left, and refuses what was altered", function()
    record(PLAY)
    local whole = harness.read(recording)
    harness.write(recording, whole:sub(1, -3))
    refused("cut short at tick 240; it matched until then")
    harness.write(recording, whole:sub(1, -7) .. string.char(whole:byte(-6) ~ 1) .. whole:sub(-5))
    refused("checksum is wrong")
    game:run("--ticks", 1, "--save", recording)
    refused("it is a save, not a recording")
  end)

  it("is ended by a console line, and replays until there", function()
    local process <close> = game:start("--record", recording)
    local tick = process:ask("world.tick()")
    process:wait_for("a console line ends the recording, at tick " .. tick)
    process:stop()
    assert.equal(tick .. "\n", game:run("--replay", recording, "--eval", "world.tick()"))
  end)

  it("is ended by a time-out", function()
    game:edit("game.xml", "<Game", '<Game script_seconds="0.05"')
    game:edit("scripts/cast.lua", "function Keeper:update()",
      "function Keeper:update() while world.tick() == 70 do end")
    local result = game:try("--ticks", 99, "--record", recording)
    assert.matches("a time-out ends the recording", result.err, 1, true)
    assert.equal("69\n", game:run("--replay", recording, "--eval", "world.tick()"))
  end)

  it("is the same with a window", function()
    local display <close> = harness.display()
    local result = harness.troupe({ game.folder, "--input", Game.input(PLAY), "--ticks", 90,
      "--record", recording, "--hash" }, { env = display.env })
    assert.equal(result.out, game:run("--replay", recording, "--hash"))
    assert.equal(result.out, game:run("--input", Game.input(PLAY), "--ticks", 90, "--hash"))
  end)
end)

describe("a tick that does not end", function()
  it("is killed soon after SIGTERM #linux", function()
    local game = Game.copy()
    game:edit("game.xml", "<Game", '<Game script_seconds="60"')
    local process <close> = game:start()
    process:send("print('stuck') while true do end")
    process:wait_for("stuck")
    local killed_by_alarm = 128 + 14
    assert.equal(killed_by_alarm, process:stop().status)
  end)
end)

describe("the console", function()
  it("rewinds, and loops until it is told to stop", function()
    local process <close> = Game.copy():start()
    process:wait_until("world.tick() > 70", true)
    process:send("world.data.marked, before = true, world.tick() rewind(1)")
    assert.equal("nil", process:ask("world.data.marked"))
    process:wait_until("world.tick() > 30", true)
    -- The console's own variables go back with the game, so the count is kept here.
    local before = tonumber(process:ask("loop(0.5) or world.tick()"))
    local passes, last = 0, 0
    harness.wait_until(function()
      local tick = tonumber(process:ask("world.tick()"))
      assert(tick <= before, "the loop ran past its end")
      passes, last = passes + (tick < last and 1 or 0), tick
      return passes >= 3
    end, function() return "three passes of the loop" end)
    process:send("loop()")
    process:wait_until("world.tick() > " .. before + 5, true)
    assert.equal("", process:err())
  end)
end)
