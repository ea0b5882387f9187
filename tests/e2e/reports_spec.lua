-- What a game without developer tools does when it fails.
local harness = require "harness"
local screen = require "screen"

local FILES = {
  ["game.xml"] = '<Game id="fuse" width="160" height="90" developer_tools="false">'
    .. '<Global type="Fuse"/><Global type="Witness"/></Game>',
  ["actors/all.xml"] = [[<Actors>
    <Actor type="Fuse"><Fuse/></Actor><Actor type="Witness"><Witness/></Actor></Actors>]],
  ["scripts/fuse.lua"] = [[
    local Fuse = component "Fuse" {}
    function Fuse:update()
      self.sum = (self.sum or 0) + math.random(9) + os.time() % 7 + #world.saves()
      if input.down("jump") then self.sum = self.sum + 1 end
      if world.tick() == 20 then world.save("early") settings.set("bonus", 3) end
      self.actor:set_position(self.sum % 100 + (settings.get("bonus") or 0), 0)
      if world.tick() == BURNS_AT then error("burnt out at " .. self.sum) end
    end
    local Witness = component "Witness" {}
    function Witness:on_any_script_error(event)
      print("heard", event.actor:type(), event.component, event.file, event.line, event.message)
    end]],
}

local function game_burning_at(tick)
  local folder = harness.folder(FILES)
  harness.edit(folder .. "/scripts/fuse.lua", "BURNS_AT", tick)
  return folder
end

local display, env, kept

before_each(function()
  display = harness.display("400x300")
  env = { DISPLAY = display.env.DISPLAY, XDG_DATA_HOME = harness.folder(),
    TROUPE_RENDERER = "software" }
  kept = env.XDG_DATA_HOME .. "/troupe/fuse/"
end)

after_each(function() display:stop() end)

local function replayed(folder, name)
  return harness.troupe { folder, "--headless", "--replay", kept .. name }
end

describe("a script error", function()
  it("is sent as an event, logged, and recorded", function()
    local folder = game_burning_at(70)
    local played = harness.troupe({ folder, "--ticks", 200, "--seed", 5 }, { env = env })
    assert.matches("^heard\tFuse\tFuse\tscripts/fuse.lua\t7\tburnt out at %d+\n$", played.out)
    local log = harness.read(kept .. "log.txt")
    assert.matches("UTC: fuse, on Troupe", log)
    assert.matches(played.err, log, 1, true)
    assert.same(played, replayed(folder, "last-error.replay"))
    assert.same(played, replayed(folder, "last-played.replay"))
  end)

  it("is recorded from some minutes before, however long the game has run", function()
    local folder, input = game_burning_at(14500), harness.temporary()
    harness.edit(folder .. "/game.xml", 'width="160" height="90"', 'width="16" height="16"')
    local tiny <close> = harness.display("32x32")
    env.DISPLAY = tiny.env.DISPLAY
    harness.write(input, "7000 +jump\n7300 -jump\n")
    local played = harness.troupe({ folder, "--ticks", 14510, "--input", input }, { env = env })
    assert.matches("burnt out", played.err)
    assert.same(played, replayed(folder, "last-error.replay"))
    assert.equal("7199\n", harness.troupe { folder, "--headless", "--ticks", 0,
      "--replay", kept .. "last-error.replay", "--eval", "world.tick()" }.out)
  end)

  it("shows a notice", function()
    local large <close> = harness.display("1024x768")
    env.DISPLAY = large.env.DISPLAY
    local _ <close> = harness.start({ game_burning_at(5) }, { env = env })
    local shot = harness.temporary(".png")
    harness.wait_until(function()
      harness.exec({ "import", "-silent", "-window", "root", shot }, { env = env })
      return screen.picture(shot):find("ff7373")
    end)
  end)
end)

describe("a run without an error", function()
  it("keeps the earlier log and the last error", function()
    local folder = game_burning_at(10)
    harness.troupe({ folder, "--ticks", 20 }, { env = env })
    assert.equal(0, harness.troupe({ folder, "--ticks", 5 }, { env = env }).status)
    assert.matches("UTC.*burnt out.*UTC", harness.read(kept .. "log.txt"))
    assert.matches("burnt out", replayed(folder, "last-error.replay").err)
    assert.equal("", replayed(folder, "last-played.replay").err)
  end)
end)

describe("a packed game that cannot start #linux", function()
  it("says why in a message box and in its log", function()
    local folder = harness.folder {
      ["game/game.xml"] = '<Game id="fuse" start="levels/one.xml" developer_tools="false"/>',
      ["game/levels/one.xml"] = "<Level",
    }
    harness.exec { "cp", harness.binary, folder .. "/fuse" }
    local game <close> = harness.spawn({ folder .. "/fuse" }, { env = env })
    local box = harness.exec({ "xdotool", "search", "--sync", "--onlyvisible", "--name",
      "cannot start" }, { env = env, timeout = 60 }).out:match("%d+")
    harness.exec({ "xdotool", "windowfocus", "--sync", box, "key", "Return" }, { env = env })
    assert.equal(1, game:stop().status)
    assert.matches("levels/one.xml:1: error", harness.read(kept .. "log.txt"))
  end)
end)
