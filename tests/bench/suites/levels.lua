-- Loading and drawing levels of growing sizes, and `troupe render` beside Tiled's renderer.
local bench = require "bench"
local files = require "level_files"
local harness = require "harness"
local ldtk = require "ldtk_files"

local TILE = 16

local function gids(columns, rows)
  local lines = {}
  for row = 1, rows do
    local line = {}
    for column = 1, columns do
      -- One floor in every eight rows; the rest is scenery with gaps.
      line[column] = row % 8 == 0 and math.random(1, 16) or math.max(math.random(-40, 48), 0)
      if row % 8 ~= 0 and line[column] > 0 then line[column] = line[column] + 16 end
    end
    lines[row] = line
  end
  return lines
end

local function each_joined(list, separator, format)
  local parts = {}
  for i, item in ipairs(list) do parts[i] = format(item) end
  return table.concat(parts, separator)
end

local function tiled_map(cells, spots)
  local solid = {}
  for id = 0, 15 do
    solid[id + 1] = ('<tile id="%d">%s</tile>'):format(id,
      files.properties { "collision", "solid" })
  end
  return files.tmx(table.concat {
    '<tileset firstgid="1" name="set" tilewidth="16" tileheight="16"><image source="set.png"/>',
    table.concat(solid),
    ('</tileset>\n<layer width="%d" height="%d"><data encoding="csv">\n'):format(#cells[1], #cells),
    each_joined(cells, ",\n", function(line) return table.concat(line, ",") end),
    '</data></layer>\n<objectgroup name="things">\n',
    each_joined(spots, "\n", function(spot)
      return ('<object id="%d" type="Coin" x="%d" y="%d" width="8" height="8">%s</object>')
        :format(spot.id, spot.x, spot.y, spot.id % 10 == 0
          and files.properties { "Pickup.score_value", 5 } or "")
    end),
    "</objectgroup>",
  }, ('orientation="orthogonal" width="%d" height="%d"'):format(#cells[1], #cells))
end

local function tiled_json_map(cells, spots)
  local solid, objects = {}, {}
  for id = 0, 15 do
    solid[id + 1] = { id = id, properties = { { name = "collision", value = "solid" } } }
  end
  for i, spot in ipairs(spots) do
    objects[i] = { id = spot.id, type = "Coin", x = spot.x, y = spot.y, width = 8, height = 8,
      properties = spot.id % 10 == 0 and { { name = "Pickup.score_value", value = 5 } } or nil }
  end
  local numbers = each_joined(cells, ",\n", function(line) return table.concat(line, ", ") end)
  return (ldtk.encode {
    type = "map", width = #cells[1], height = #cells, tilewidth = TILE, tileheight = TILE,
    tilesets = { { firstgid = 1, image = "set.png", tiles = solid } },
    layers = {
      { type = "tilelayer", data = "CELLS" }, { type = "objectgroup", objects = objects },
    },
  }:gsub('"CELLS"', "[" .. numbers .. "]"))
end

local LDTK_TILE = '{ "px": [%d,%d], "src": [%d,%d], "f": 0, "t": %d, "d": [1,%d], "a": 1 }'

--- The same level, `count` times over, with each tile on a line as LDtk writes it.
local function ldtk_project(cells, spots, count)
  local values, tiles, entities, levels = {}, {}, {}, {}
  for row, line in ipairs(cells) do
    for column, gid in ipairs(line) do
      values[#values + 1] = gid > 0 and gid <= 16 and 1 or 0
      if gid > 0 then
        tiles[#tiles + 1] = LDTK_TILE:format((column - 1) * TILE, (row - 1) * TILE,
          (gid - 1) % 8 * TILE, (gid - 1) // 8 * TILE, gid - 1, #values - 1)
      end
    end
  end
  for i, spot in ipairs(spots) do
    local fields = ldtk.fields { "Pickup_score_value", "Int", spot.id % 10 == 0 and 5 or nil }
    entities[i] = ldtk.entity("Coin", "iid" .. spot.id, spot.x, spot.y, { fieldInstances = fields })
  end
  local layers = {
    ldtk.layer("Entities", "Things", { entityInstances = entities }),
    ldtk.layer("IntGrid", "Walls", { __cWid = #cells[1], __cHei = #cells, __tilesetDefUid = 7,
      intGridCsv = "VALUES", autoLayerTiles = "TILES" }),
  }
  local size = { pxWid = #cells[1] * TILE, pxHei = #cells * TILE }
  for i = 1, count do levels[i] = ldtk.level("Level_" .. i, layers, size) end
  return (ldtk.project(levels):gsub('"(%u+)"', { VALUES = "[" .. table.concat(values, ",") .. "]",
    TILES = "[" .. table.concat(tiles, ",\n") .. "]" }))
end

local function symbol_rows(cells, solid)
  local rows = {}
  for i, line in ipairs(cells) do
    rows[i] = each_joined(line, "", function(gid) return gid > 0 and gid <= 16 and solid or "." end)
  end
  return rows
end

local function xml_level(cells, spots)
  return ('<Level><Tiles size="16">\n%s\n</Tiles>\n%s</Level>'):format(
    table.concat(symbol_rows(cells, "#"), "\n"),
    each_joined(spots, "\n", function(spot)
      return ('<Spawn type="Coin" x="%d" y="%d"/>'):format(spot.x, spot.y)
    end))
end

local function claw_level(cells, spots)
  local objects = {}
  for i, spot in ipairs(spots) do
    objects[i] = { logic = "TreasurePowerup", image = "GAME_TREASURE_COINS", x = spot.x * 4,
      y = spot.y * 4 }
  end
  return files.wwd { rows = symbol_rows(cells, "1"), start = { 400, 300 }, attributes = { { 1 } },
    objects = objects }
end

--- A game with the same level in each format, and one object for every 100 cells. Its LDtk
--- project has `ldtk_levels` of them, if that is given.
local function game(columns, rows, ldtk_levels)
  math.randomseed(1)
  local cells, spots = gids(columns, rows), {}
  for id = 1, columns * rows // 100 do
    spots[id] = { id = id, x = math.random(columns * TILE), y = math.random(rows * TILE) }
  end
  local folder = harness.folder {
    ["game.xml"] = '<Game id="levels"/>',
    ["actors/coin.xml"] = '<Actor type="Coin"><Trigger/><Pickup/></Actor>',
    ["levels/a.tmx"] = tiled_map(cells, spots),
    ["levels/a.tmj"] = tiled_json_map(cells, spots),
    ["levels/a.ldtk"] = ldtk_levels and ldtk_project(cells, spots, ldtk_levels),
    ["levels/a.xml"] = xml_level(cells, spots),
    ["levels/a.wwd"] = claw_level(cells, spots),
  }
  harness.exec { "convert", "-seed", 1, "-size", "128x128", "plasma:", "-colors", 32,
    "PNG32:" .. folder .. "/levels/set.png" }
  return folder
end

local function first_tick(folder, level)
  local run = bench.command { harness.binary, folder, "--headless", "--level", level, "--ticks", 1 }
  return ("%s ms, %.0f MB"):format(bench.figure(run.seconds * 1000), run.megabytes)
end

local readers = {}
for _, columns in ipairs { 200, 2000 } do
  local folder, row = game(columns, 100, 1), { columns .. "x100" }
  for _, format in ipairs { "xml", "tmx", "tmj", "ldtk", "wwd" } do
    row[#row + 1] = first_tick(folder, "levels/a." .. format)
  end
  readers[#readers + 1] = row
end
bench.table("Each reader, at a usual size and ten times that, to the end of the first tick",
  { "Cells", "XML", "Tiled", "Tiled's JSON", "LDtk", "WWD" }, readers)

local projects = {}
for _, count in ipairs { 30, 300 } do
  local folder = game(60, 40, count)
  projects[#projects + 1] = { count, first_tick(folder, "levels/a.ldtk#Level_" .. count),
    bench.figure(bench.command({ harness.binary, "check", folder }).seconds * 1000) }
end
bench.table("An LDtk project with levels of 60x40 cells in one file",
  { "Levels", "To the last one's first tick", "troupe check, in ms" }, projects)

local SIZES = { { 100, 100 }, { 1000, 1000 }, { 4000, 2500 } }
local loads, draws = {}, {}
for _, size in ipairs(SIZES) do
  local folder, label = game(size[1], size[2]), size[1] .. "x" .. size[2]
  local load, draw = { label, size[1] * size[2] // 100 }, { label }
  for _, format in ipairs { "tmx", "xml", "wwd" } do
    local level = "levels/a." .. format
    load[#load + 1] = first_tick(folder, level)
    draw[#draw + 1] = bench.figure(bench.play_rounds(folder, 200, {
      window = true, env = { SDL_VIDEODRIVER = "dummy" }, arguments = { "--level", level },
    }).mean_ms)
  end
  loads[#loads + 1], draws[#draws + 1] = load, draw
end
bench.table("From the start of the process to the end of a level's first tick",
  { "Cells", "Objects", "Tiled", "XML", "WWD" }, loads)
bench.table("A tick and its frame, drawn by the processor, in ms",
  { "Cells", "Tiled", "XML", "WWD" }, draws)

local renders = {}
for _, side in ipairs { 20, 100, 400 } do
  local map, picture = game(side, side) .. "/levels/a.tmx", harness.temporary(".png")
  local ours = bench.command { harness.binary, "render", map, picture, "--tiles-only" }
  local theirs = bench.command({ "tmxrasterizer", "--no-smoothing", "--hide-layer", "things", map,
    picture }, { env = { QT_QPA_PLATFORM = "offscreen" } })
  renders[#renders + 1] = { side .. "x" .. side, bench.figure(ours.seconds * 1000),
    bench.figure(theirs.seconds * 1000), bench.figure(theirs.seconds / ours.seconds) .. "x" }
end
bench.table("Drawing a whole map to a PNG file, in ms",
  { "Cells", "troupe render", "tmxrasterizer", "Faster by" }, renders)
