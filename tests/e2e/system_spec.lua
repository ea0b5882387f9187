-- What Troupe needs from the operating system.
local harness = require "harness"
local lfs = require "lfs"

local FILES = {
  ["game.xml"] = '<Game id="system"><Global type="Rat"/></Game>',
  ["actors/rat.xml"] = '<Actor type="Rat" tags="rat"><Health max="1"/></Actor>',
}

describe("live editing", function()
  -- Another machine's write to a shared folder sends no notice either.
  it("takes in an edit of which the system sends no notice", function()
    local folder, elsewhere = harness.folder(FILES), harness.temporary()
    assert(lfs.link(folder .. "/actors/rat.xml", elsewhere))
    local game <close> = harness.start { folder, "--headless" }
    game:wait_until("world.count()", 1)
    harness.edit(elsewhere, '"1"', '"7"')
    game:wait_until("world.first('rat'):get('Health').max == 7", true)
    assert.equal("", game:err())
  end)
end)

describe("the user's folder", function()
  it("is not under a relative XDG_DATA_HOME #linux", function()
    local folder, home = harness.folder(FILES), harness.folder()
    local result = harness.troupe({ "--headless", "--ticks", 1, "--eval", "world.save('one')" },
      { cwd = folder, env = { XDG_DATA_HOME = "data", HOME = home } })
    assert.equal("", result.err)
    assert.is_false(harness.exists(folder .. "/data"))
    assert.is_true(harness.exists(home .. "/.local/share/troupe/system"))
  end)
end)
