-- A change to any of these hashes is a change to the simulation, or to what the hash covers.
local golden = require "golden"
local harness = require "harness"

describe("the stored hash is reached", function()
  for _, scene in ipairs(golden.scenes) do
    it("by the scene " .. scene, function()
      assert.same({ status = 0, out = golden.stored_hash(scene), err = "" },
        harness.troupe(golden.arguments(scene, golden.ticks)),
        "if the simulation was meant to change, run ./dev golden")
    end)
  end
end)
