-- Each target computes the same bits, and reads what the others wrote.
local golden = require "golden"
local harness = require "harness"
local targets = require "tests.targets.targets"

local HALF = golden.ticks // 2

local function hash_on(target, arguments)
  local result = targets.troupe(target, arguments)
  assert.same({ 0, "" }, { result.status, result.err })
  return result.out
end

--- Calls `read` with each target but `writer`.
local function on_the_others(writer, read)
  for _, reader in ipairs(targets.names) do
    if reader ~= writer then read(reader) end
  end
end

for _, target in ipairs(targets.names) do
  describe("on " .. target, function()
    it("the maths functions give the stored bits", function()
      local result = targets.troupe(target, { "test", harness.root .. "/tests/games/maths" })
      assert.equal(0, result.status, result.out .. result.err)
    end)

    for _, scene in ipairs(golden.scenes) do
      local stored, files = golden.stored_hash(scene), golden.files_of(scene)

      it(scene .. " reaches its stored hash, and the recording does on the others", function()
        local path = harness.temporary(".replay")
        assert.equal(stored,
          hash_on(target, golden.arguments(scene, golden.ticks, "--record", path)))
        on_the_others(target, function(reader)
          assert.equal(stored,
            hash_on(reader, { files.game, "--headless", "--hash", "--replay", path }), reader)
        end)
      end)

      it(scene .. " is saved half way, and the others finish it", function()
        local path = harness.temporary(".save")
        hash_on(target, golden.arguments(scene, HALF, "--save", path))
        on_the_others(target, function(reader)
          assert.equal(stored, hash_on(reader, { files.game, "--headless", "--hash",
            "--load", path, "--input", files.input, "--ticks", golden.ticks - HALF }), reader)
        end)
      end)
    end

    it("a recording of the sample replays on the others", function()
      local path = harness.temporary(".replay")
      local hash = hash_on(target, { harness.root, "--headless", "--hash", "--ticks", 900,
        "--level", "levels/cove.xml", "--input", golden.input, "--record", path })
      on_the_others(target, function(reader)
        assert.equal(hash,
          hash_on(reader, { harness.root, "--headless", "--hash", "--replay", path }), reader)
      end)
    end)
  end)
end
