-- Real levels, by other people. They are not in the repository: see `corpus` in level_files.lua.
local files = require "level_files"
local harness = require "harness"
local json = require "dkjson"

if not harness.exists(files.corpus) then
  pending("the real levels are skipped, as there is no " .. files.corpus)
  return
end

-- What Tiled 1.8, which Debian has, cannot draw: an oblique map, and tiles cut out of larger
-- images.
local TOO_NEW = { ["tiled_oblique.tmx"] = true, ["forest.tmx"] = true }

local function assert_facts(row)
  local facts, result = files.info(row.path)
  assert.same({ row.tile_layers, row.cells, row.objects },
    { facts.tile_layers, facts.cells, facts.objects }, result.err)
  assert.equal(row.files_present == "no" and 1 or 0, result.status, result.err)
  if row.files_present == "no" then
    assert.matches(":%d+: error: cannot find the %a+ '", result.err)
  end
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

local function found(folder, pattern)
  local listing = harness.exec({ "find", files.corpus .. "/" .. folder, "-name", pattern }).out
  return listing:gmatch("[^\n]+")
end

describe("the Tiled map in JSON", function()
  for twin in found("tiled-json", "map.tmx") do
    local path = twin:gsub("tmx$", "json")
    -- These two are damaged: by a layer of an unknown type, and by an image's path.
    if not (path:find("unknown_type") or path:find("b64_zstd")) then
      it(path:match("tiled%-json/(.*)") .. " has its twin's facts, and Tiled's picture", function()
        local facts, result = files.info(path)
        local expected = files.info(twin)
        expected.format, expected.files = "tmj", facts.files
        assert.same({ expected, "" }, { facts, result.err })
        assert.equal(0, files.differences_from_tiled(path, twin))
      end)
    end
  end
end)

local function rgba_on_black(path)
  return harness.exec({ "convert", path, "-background", "black", "-flatten",
    "-depth", 8, "rgba:-" }).out
end

--- A level's greens, with its tiles painted one after another in the order of the file. Nil if it
--- has a background, an IntGrid without tiles, or a tileset that ImageMagick cannot read.
local function painted_greens(folder, level)
  if level.bgRelPath then return nil end
  local greens = {}
  for i = #level.layerInstances, 1, -1 do
    local layer = level.layerInstances[i]
    local tiles = layer.__type == "Tiles" and layer.gridTiles or layer.autoLayerTiles
    local image, size = layer.__tilesetRelPath, layer.__gridSize
    if layer.__type == "IntGrid" and not image then return nil end
    if image and not image:find("png$") then return nil end
    local sheet = image and harness.exec({ "convert", folder .. image, "-depth", 8, "rgba:-" }).out
    local width = image and (">I4"):unpack(harness.read(folder .. image), 17)
    for _, tile in ipairs(layer.visible and tiles or {}) do
      for pixel = 0, size * size - 1 do
        local across, down = pixel % size, pixel // size
        local x = tile.px[1] + (tile.f & 1 > 0 and size - 1 - across or across)
        local y = tile.px[2] + (tile.f & 2 > 0 and size - 1 - down or down)
        x, y = x + layer.__pxTotalOffsetX, y + layer.__pxTotalOffsetY
        local from = ((tile.src[2] + down) * width + tile.src[1] + across) * 4
        local _, green, _, alpha = sheet:byte(from + 1, from + 4)
        local at, share = y * level.pxWid + x, alpha / 255 * tile.a * layer.__opacity
        if x >= 0 and x < level.pxWid then
          greens[at] = (greens[at] or 0) * (1 - share) + green * share
        end
      end
    end
  end
  return greens
end

describe("the LDtk level", function()
  for path in found("ldtk", "*.ldtk") do
    for _, level in ipairs(json.decode(harness.read(path)).levels) do
      local name = path .. "#" .. level.identifier
      it(name:match("[^/]*$") .. " has its entities, and any picture of it", function()
        local picture, entities = harness.temporary(".png"), 0
        for _, layer in ipairs(level.layerInstances or {}) do
          entities = entities + #layer.entityInstances
        end
        local facts, result = files.info(name)
        assert.same({ entities, "" }, { facts.actors, result.err })
        local greens = level.layerInstances and painted_greens(path:match(".*/"), level)
        if not greens then return end
        harness.troupe { "render", name, picture, "--tiles-only" }
        local ours, differing = rgba_on_black(picture), 0
        for at = 0, level.pxWid * level.pxHei - 1 do
          local difference = math.abs(ours:byte(at * 4 + 2) - (greens[at] or 0))
          if difference > 3 then differing = differing + 1 end
        end
        assert.equal(0, differing)
      end)
    end
  end
end)

-- Whether each has elevators, and ladders.
local HAS = {
  ["Bushy.wwd"] = { true, false },
  ["ParadiseCove.wwd"] = { true, true },
  ["RockySwitch.wwd"] = { false, false },
}

local PLAY = [[
local function find_ladder()
  local _, _, right, bottom = world.bounds()
  for y = 32, bottom, 64 do
    for x = 32, right, 64 do
      if physics.tile_at(x, y) == "ladder" and physics.tile_at(x, y - 128) == "ladder" then
        return x, y
      end
    end
  end
end

local function find_elevator()
  for _, actor in ipairs(world.with("Kinematic")) do
    if actor:type() == "ClawElevator" then return actor end
  end
end

test("play", function(t)
  t:level("levels/a.wwd")
  local player = world.find("player")
  local start = player:position()
  t:hold("right")
  t:step_until(function() return player:position() > start + 60 end)
  t:release()

  local score = world.data.score or 0
  player:set_position(world.tagged("treasure")[5]:position())
  t:step_until(function() return (world.data.score or 0) > score end, 5)

  local elevator, ladder_x, ladder_y = find_elevator(), find_ladder()
  t:equal({ elevator ~= nil, ladder_x ~= nil }, { %s, %s })
  if elevator then
    local x, y = elevator:position()
    player:set_position(x, y - 64)
    t:step_until(function()
      local now_x, now_y = elevator:position()
      return player:get("Mover").ground == elevator
        and math.abs(now_x - x) + math.abs(now_y - y) > 90
    end)
  end
  if ladder_x then
    player:set_position(ladder_x, ladder_y)
    t:hold("up")
    t:step_until(function() return select(2, player:position()) < ladder_y - 100 end)
  end
end)]]

describe("the WWD level", function()
  for _, row in ipairs(files.facts("wwd")) do
    it(row.level .. " has its facts", function() assert_facts(row) end)

    it(row.level .. " has a player who runs, collects, and rides and climbs what it has", function()
      local result = harness.troupe { "test", harness.folder {
        ["levels/a.wwd"] = harness.read(row.path),
        ["tests/a_test.lua"] = PLAY:format(table.unpack(HAS[row.level])),
      } }
      assert.equal(0, result.status, result.out .. result.err)
    end)
  end
end)
