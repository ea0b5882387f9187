-- Real levels, by other people. They are not in the repository: see `corpus` in level_files.lua.
local files = require "level_files"
local harness = require "harness"

if not harness.exists(files.corpus) then
  pending("the real levels are skipped, as there is no " .. files.corpus)
  return
end

-- What Tiled 1.8, which Debian has, cannot draw: an oblique map, and tiles cut out of larger images.
local TOO_NEW = { ["tiled_oblique.tmx"] = true, ["forest.tmx"] = true }

local function assert_facts(row)
  local facts, result = files.info(row.path)
  assert.same({ row.tile_layers, row.cells, row.objects },
    { facts.tile_layers, facts.cells, facts.objects }, result.err)
  assert.equal(row.files_present == "no" and 1 or 0, result.status, result.err)
  if row.files_present == "no" then assert.matches(":%d+: error: cannot find the %a+ '", result.err) end
end

-- On tiles that are turned by 60 degrees, a few pixels are rounded the other way.
local STRAY_PIXELS = { ["test_hexagonal_tile_60x60x30.tmx"] = 4 }

describe("the Tiled map", function()
  for _, row in ipairs(files.facts("tmx")) do
    it(row.map .. " has its facts", function() assert_facts(row) end)
    local name = row.map:match("[^/]*$")
    if row.files_present == "yes" and not TOO_NEW[name] then
      it(row.map .. " is drawn as Tiled draws it", function()
        local differing = files.differences_from_tiled(row.path)
        assert.is_true(differing <= (STRAY_PIXELS[name] or 0), differing .. " pixels differ")
      end)
    end
  end
end)

describe("the WWD level", function()
  for _, row in ipairs(files.facts("wwd")) do
    it(row.level .. " has its facts", function() assert_facts(row) end)

    it(row.level .. " has a player who runs", function()
      local input = harness.temporary()
      harness.write(input, "60 +right\n")
      local function player_x(ticks)
        local result = files.play({}, row.path, "print((world.find('player'):position()))",
          { "--input", input, "--ticks", ticks })
        assert.equal(0, result.status, result.err)
        return tonumber(result.out)
      end
      assert.is_true(player_x(80) > player_x(59) + 20)
    end)
  end
end)
