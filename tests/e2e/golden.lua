-- The scenes in tests/golden, and the hashes that are stored for them.
local harness = require "harness"

local golden = {
  game = harness.root .. "/tests/golden/game",
  input = harness.root .. "/tests/golden/input.txt",
  scenes = { "crowd", "orbits", "tumble" },
  ticks = 600,
}

local HASHES = harness.root .. "/tests/golden/hashes.txt"

--- The arguments that play a scene from its start and print its hash, then any that are given.
function golden.arguments(scene, ticks, ...)
  return { golden.game, "--headless", "--hash", "--level", "levels/" .. scene .. ".xml",
    "--seed", 7, "--input", golden.input, "--ticks", ticks, ... }
end

function golden.stored_hash(scene)
  return harness.read(HASHES):match(scene .. " (%x+\n)")
end

function golden.rewrite()
  local lines = {}
  for i, scene in ipairs(golden.scenes) do
    local result = harness.troupe(golden.arguments(scene, golden.ticks))
    assert(result.status == 0, result.err)
    lines[i] = scene .. " " .. result.out
  end
  harness.write(HASHES, table.concat(lines))
end

return golden
