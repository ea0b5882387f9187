local harness = require "tests.e2e.harness"

local function in_zone(zone)
  return { env = { TZ = zone, SDL_VIDEODRIVER = "dummy", SDL_AUDIODRIVER = "dummy" } }
end

describe("the calendar", function()
  local game
  before_each(function()
    game = harness.folder {
      ["game.xml"] = '<Game id="calendar"/>',
      ["scripts/main.lua"] = "math.randomseed(os.time()) world.data.roll = math.random(1 << 40)",
    }
  end)

  local function run(zone, question, ...)
    local result = harness.troupe({ "run", game, "--eval", "print(" .. question .. ")", ... },
      in_zone(zone))
    assert.equal(0, result.status, result.err)
    return result.out:match("[^\n]*")
  end

  local DATE = "os.date('%F %T %z'), world.data.roll"

  it("begins at the real time, in the player's zone", function()
    local before = os.time()
    local question = "os.time(), os.date '%H:%M %z', os.time(os.date '*t')"
    local time, shown, again = run("XXX-5:30", question, "--ticks", 1):match("(.*)\t(.*)\t(.*)")
    assert.is_true(before <= tonumber(time) and tonumber(time) <= os.time())
    assert.equal(os.date("!%H:%M +0530", time + 5.5 * 3600), shown)
    assert.equal(time, again)
  end)

  it("is fixed in a headless run", function()
    assert.equal("Sat 2000-01-01 00:00:02",
      run("XXX-5:30", "os.date '%a %F %T'", "--headless", "--ticks", 120))
  end)

  it("goes on the same in a replay and after a load", function()
    local recording, save = harness.temporary(".replay"), harness.temporary()
    local played = run("XXX+7", DATE, "--ticks", 3, "--record", recording, "--save", save)
    assert.matches(" %-0700", played)
    assert.equal(played, run("UTC", DATE, "--headless", "--replay", recording))
    assert.equal(played, run("UTC", DATE, "--headless", "--load", save, "--ticks", 1))
  end)

  it("gives a save's time as the player's clock showed it", function()
    local options = in_zone "XXX-2"
    options.env.XDG_DATA_HOME = harness.folder()
    local function evaluate(line)
      return harness.troupe({ game, "--headless", "--ticks", 1, "--eval", line }, options).out
    end
    evaluate "world.save 'one'"
    assert.equal("7200\n", evaluate "world.saves()[1].local_time - world.saves()[1].saved_at")
  end)
end)
