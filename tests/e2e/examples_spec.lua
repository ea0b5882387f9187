-- The second sample, and how it stands beside the first.
local harness = require "harness"

local GAME = harness.root .. "/examples/emberwell"

describe("Emberwell", function()
  it("passes check without a warning", function()
    assert.same({ status = 0, out = "", err = "" }, harness.troupe { "check", GAME })
  end)

  it("has a Polish text for each of its own", function()
    local template = harness.temporary(".pot")
    harness.troupe { "strings", GAME, "--keys", "speaker lines", "--output", template }
    local polish, count = harness.read(GAME .. "/assets/locale/pl.po"), 0
    for file, line in harness.read(template):gmatch("\n#: (%S+).-\n(msgid [^\n]*\n)") do
      if not file:find("std/") then
        count = count + 1
        assert(polish:find(line, 1, true), file .. " has no translation of " .. line)
      end
    end
    assert(count > 100)
  end)

  it("is no part of the first sample, when that runs or is packed", function()
    local played = harness.troupe { harness.root, "--headless", "--ticks", 1,
      "--eval", 'world.has_prototype("HollowKing"), #locale.list()' }
    assert.equal("false\t1\n", played.out)
    local folder = harness.folder()
    assert.equal(0, harness.troupe { "pack", harness.root, "--output", folder .. "/out" }.status)
    assert.is_true(harness.exists(folder .. "/out/game/levels/cove.xml"))
    assert.is_false(harness.exists(folder .. "/out/game/examples"))
  end)
end)
