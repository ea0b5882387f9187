-- A crowd's fields and sleep are not saved, and must make no difference.
local harness = require "harness"

local function game()
  local folder = harness.folder(dofile("tests/bench/games/swarm/generate.lua")(200))
  harness.exec { "cp", "-r", "tests/bench/games/swarm/.", folder }
  harness.edit(folder .. "/actors/cast.xml", 'speed="60"', 'speed="60" range="200"')
  return folder
end

local function hash(folder, ...)
  local result = harness.troupe { "run", folder, "--headless", "--hash", ... }
  assert.equal("", result.err)
  return result.out
end

describe("a crowd", function()
  it("goes on from a save exactly as it would have", function()
    local folder, save = game(), harness.temporary()
    local whole = hash(folder, "--seed", 1, "--ticks", 300)
    for _, tick in ipairs { 0, 7, 125, 251 } do
      assert.not_equal(whole, hash(folder, "--seed", 1, "--ticks", tick, "--save", save))
      assert.equal(whole, hash(folder, "--load", save, "--ticks", 300 - tick))
    end
  end)
end)
