-- The scenes in tests/golden, and the hashes that are stored for them.
local harness = require "harness"

local golden = {
  input = harness.root .. "/tests/golden/input.txt",
  scenes = { "crowd", "emberwell", "orbits", "tumble" },
  ticks = 600,
}

local HASHES = harness.root .. "/tests/golden/hashes.txt"

function golden.files_of(scene)
  if scene ~= "emberwell" then
    local level = "levels/" .. scene .. ".xml"
    return { game = harness.root .. "/tests/golden/game", level = level, input = golden.input }
  end
  return {
    game = harness.root .. "/examples/emberwell",
    level = "levels/town.xml",
    input = harness.root .. "/tests/golden/emberwell.txt",
  }
end

--- The arguments that play a scene from its start and print its hash, then any that are given.
function golden.arguments(scene, ticks, ...)
  local files = golden.files_of(scene)
  return { files.game, "--headless", "--hash", "--level", files.level,
    "--seed", 7, "--input", files.input, "--ticks", ticks, ... }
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
