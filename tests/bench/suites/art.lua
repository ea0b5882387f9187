-- Reading artists' files and data, at the usual size and at ten times that. Each figure is a whole
-- `troupe check` of twenty such files, less that of an empty game, divided by twenty.
local art = require "art_files"
local bench = require "bench"
local files = require "level_files"
local harness = require "harness"

local COPIES = 20

--- 64 pixels square, in four layers that each cover it; one is multiplied. A tag has eight frames.
local function aseprite(count)
  local colors, tags = {}, {}
  for i = 1, 64 * 64 do colors[i] = art.pixels(math.random(0, 7) * 0x10203000 | (i % 3) * 127) end
  local packed = files.zlib(table.concat(colors))
  local sprite = { width = 64, height = 64 }
  for i = 1, count do
    sprite[i] = i > 1 and {} or { art.layer(), art.layer(), art.layer { blend = 1 }, art.layer() }
    for layer = 0, 3 do
      table.insert(sprite[i], art.cel(layer, { width = 64, height = 64, packed = packed }))
    end
    if i % 8 == 0 then tags[#tags + 1] = { "tag" .. i, i - 8, i - 1 } end
  end
  table.insert(sprite[1], art.tags(tags))
  return art.aseprite(sprite)
end

local function atlas(count)
  local frames = {}
  for i = 1, count do
    frames[i] = { ("foe%d/walk_%d.png"):format(i // 8, i % 8), i % 32, i % 31, 14, 15,
      [["rotated": false, "spriteSourceSize": { "x": 1, "y": 1, "w": 14, "h": 15 },
      "sourceSize": { "w": 16, "h": 16 }]] }
  end
  return art.atlas("sheet.bmp", frames)
end

local function data(count)
  local items = {}
  for i = 1, count do
    items[i] = ('{ "name": "Item %d", "price": %d, "weight": 0.5, "tags": ["a", "b"] }')
      :format(i, i)
  end
  return "[" .. table.concat(items, ",\n") .. "]"
end

local function check_seconds(extension, bytes)
  local game = { ["game.xml"] = '<Game id="art"/>',
    ["assets/sheet.bmp"] = files.bmp(64, 64, function() return 0 end) }
  for i = 1, bytes and COPIES or 0 do game["assets/" .. i .. extension] = bytes end
  return bench.command({ harness.binary, "check", harness.folder(game) }).seconds
end

math.randomseed(1)
local empty, rows = check_seconds(), {}
for _, reader in ipairs {
  { "Aseprite frames", ".aseprite", aseprite, 48 }, { "Atlas frames", ".json", atlas, 1000 },
  { "JSON records", ".json", data, 2000 },
} do
  local name, extension, make, count = table.unpack(reader)
  local usual = (check_seconds(extension, make(count)) - empty) * 1000 / COPIES
  local large = (check_seconds(extension, make(10 * count)) - empty) * 1000 / COPIES
  rows[#rows + 1] = { name, count, bench.figure(usual), bench.figure(large) }
end
bench.table("Reading one file, in ms", { "Of", "Usual count", "Usual", "Ten times" }, rows)
