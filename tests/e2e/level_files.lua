-- Builds level files for the tests and benchmarks of the level readers, and looks at the results.
local harness = require "harness"

local files = {}

--- A 24-bit BMP. `color(x, y)` gives 0xRRGGBB.
function files.bmp(width, height, color)
  local rows = {}
  for y = height - 1, 0, -1 do
    for x = 0, width - 1 do rows[#rows + 1] = ("<I3"):pack(color(x, y)) end
    rows[#rows + 1] = ("\0"):rep(width % 4)
  end
  local pixels = table.concat(rows)
  return ("<c2I4I4I4I4i4i4I2I2I4I4c16"):pack("BM", 54 + #pixels, 0, 54, 40, width, height, 1, 24, 0,
    #pixels, "") .. pixels
end

function files.base64(bytes)
  return harness.exec({ "base64" }, { stdin = bytes }).out
end

function files.gzip(bytes)
  return harness.exec({ "gzip", "-n" }, { stdin = bytes }).out
end

--- gzip's deflate stream in zlib's wrapping.
function files.zlib(bytes)
  local low, high = 1, 0
  for i = 1, #bytes do
    low = (low + bytes:byte(i)) % 65521
    high = (high + low) % 65521
  end
  return "\x78\x9c" .. files.gzip(bytes):sub(11, -9) .. (">I2I2"):pack(high, low)
end

--- A frame of one stored block, of up to 255 bytes.
function files.zstd(bytes)
  return ("<I4BBI3"):pack(0xfd2fb528, 0x20, #bytes, #bytes << 3 | 1) .. bytes
end

function files.words(numbers)
  local packed = {}
  for i, number in ipairs(numbers) do packed[i] = ("<I4"):pack(number & 0xffffffff) end
  return table.concat(packed)
end

--- A Tiled map of 16 pixel cells around `body`. `attributes` replace its size.
function files.tmx(body, attributes)
  return ('<map %s tilewidth="16" tileheight="16">\n%s\n</map>\n')
    :format(attributes or 'orientation="orthogonal" width="4" height="2"', body)
end

--- Tiled's <properties>. Each is { name, value, type }.
function files.properties(...)
  local elements = {}
  for i, property in ipairs { ... } do
    elements[i] = ('<property name="%s" value="%s" type="%s"/>')
      :format(property[1], property[2], property[3] or "string")
  end
  return "<properties>" .. table.concat(elements) .. "</properties>"
end

local CLAW_FIELDS = {
  x = 20, y = 24, z = 28, draw_flags = 44, powerup = 60, smarts = 68, move_left = 76, move_top = 80,
  move_right = 84, move_bottom = 88, rect1_left = 140, min_x = 204, min_y = 208, max_x = 212,
  max_y = 216, speed_x = 220, speed_y = 224, speed = 240, direction = 252,
}

--- `size` zero bytes, with numbers and texts put at the offsets that are the keys.
local function record(size, values)
  local bytes = ("\0"):rep(size)
  for offset, value in pairs(values) do
    local packed = type(value) == "string" and value or files.words { value }
    bytes = bytes:sub(1, offset) .. packed .. bytes:sub(offset + #packed + 1)
  end
  return bytes
end

local function claw_object(object)
  local name, image = object.name or "", object.image or ""
  local values = { [4] = #name, [8] = #object.logic, [12] = #image }
  for field, offset in pairs(CLAW_FIELDS) do values[offset] = object[field] end
  return record(284, values) .. name .. object.logic .. image
end

local function claw_attributes(attributes)
  local records = { record(32, { [0] = 32, [8] = #attributes + 1 }),
    files.words { 1, 0, 64, 64, 0 } }
  for _, attribute in ipairs(attributes) do
    if type(attribute) == "string" then
      records[#records + 1] = files.words { 3, 0, 64, 64 } .. attribute
    else
      records[#records + 1] = files.words { #attribute == 1 and 1 or 2, 0, 64, 64 }
        .. files.words(attribute)
    end
  end
  return table.concat(records)
end

--- A WWD file with one plane. `level` has `rows` (a digit is a tile, a dot is empty), `start`,
--- `objects`, and `attributes` for tiles from 1: { attribute }, { outside, inside, left, top,
--- right, bottom } or a mask as a string. `compressed` and `name` are optional.
function files.wwd(level)
  local cells = table.concat(level.rows):gsub(".", function(symbol)
    return files.words { tonumber(symbol) or -1 }
  end)
  local objects = {}
  for i, object in ipairs(level.objects or {}) do objects[i] = claw_object(object) end
  local sets, cells_at = "ACTION\0", 1524 + 160
  local plane = record(160, {
    [0] = 160, [8] = 1, [16] = "T\xb3o", [88] = 64, [92] = 64, [96] = #level.rows[1],
    [100] = #level.rows, [112] = 100, [116] = 100, [124] = 1, [128] = #objects, [132] = cells_at,
    [136] = cells_at + #cells, [140] = cells_at + #cells + #sets,
  })
  local before_attributes = plane .. cells .. sets .. table.concat(objects)
  local body = before_attributes .. claw_attributes(level.attributes)
  return record(1524, {
    [0] = 1524, [8] = level.compressed and 2 or 0, [16] = level.name or "Claw - Level 1",
    [464] = "\\LEVEL1\\TILES", [720] = level.start[1], [724] = level.start[2], [732] = 1,
    [736] = 1524, [740] = 1524 + #before_attributes, [744] = level.compressed and #body or 0,
    [884] = "LEVEL1_IMAGES", [1396] = "LEVEL",
  }) .. (level.compressed and files.zlib(body) or body)
end

--- Runs a game made of `game`'s files on one of its levels, then evaluates Lua.
--- Returns { status, out, err }, with spaces for the tabs in `out` and no last newline.
function files.play(game, level, lua, options)
  local result = harness.troupe { harness.folder(game), "--headless", "--level", level,
    "--ticks", 1, "--eval", lua, table.unpack(options or {}) }
  result.out = result.out:gsub("\t", " "):gsub("\n$", "")
  return result
end

--- What `troupe info` prints, as a table, and the whole result.
function files.info(path)
  local result, facts = harness.troupe { "info", path }, {}
  for key, value in result.out:gmatch("([%w_]+): ([^\n]*)") do
    facts[key] = tonumber(value) or value
  end
  return facts, result
end

--- A function from x and y to that pixel of a PNG file, as "rrggbbaa".
function files.pixels(path)
  local width = (">I4"):unpack(harness.read(path), 17)
  local bytes = harness.exec({ "convert", path, "-depth", 8, "rgba:-" }).out
  return function(x, y) return ("%08x"):format(((">I4"):unpack(bytes, (y * width + x) * 4 + 1))) end
end

--- The pixels that `troupe render` draws for a level of a game made of `game`'s files.
function files.render(game, level, ...)
  local folder, picture = harness.folder(game), harness.temporary(".png")
  harness.write(folder .. "/game.xml", '<Game id="test"/>')
  local result = harness.troupe { "render", folder .. "/" .. level, picture, ... }
  assert(result.status == 0, result.err)
  return files.pixels(picture)
end

--- The pixels of the window after one tick, with the level's top left corner in its own.
function files.screenshot(game, level, lua, ticks)
  local picture = harness.temporary(".png")
  local result = files.play(game, level, lua, { "--screenshot", picture, "--ticks", ticks or 1 })
  assert(result.status == 0, result.err)
  return files.pixels(picture)
end

--- How many pixels of a map's tiles and images are over 2% away from those of Tiled's renderer.
--- Tiled draws the `twin`, if one is given: the same map in XML.
function files.differences_from_tiled(path, twin)
  local ours, theirs = harness.temporary(".png"), harness.temporary(".png")
  local words = { "tmxrasterizer", "--no-smoothing", twin or path, theirs }
  for tag in harness.read(twin or path):gmatch("<objectgroup[^>]*>") do
    table.move({ "--hide-layer", tag:match(' name="([^"]*)"') or "" }, 1, 2, #words + 1, words)
  end
  assert(harness.exec(words, { env = { QT_QPA_PLATFORM = "offscreen" } }).status == 0)
  local rendered = harness.troupe { "render", path, ours, "--tiles-only" }
  assert(rendered.status == 0, rendered.err)
  local function size(picture)
    return ("%d by %d"):format((">I4I4"):unpack(harness.read(picture), 17))
  end
  assert(size(ours) == size(theirs), ("ours is %s, not %s"):format(size(ours), size(theirs)))
  return tonumber(harness.exec { "compare", "-channel", "RGBA", "-metric", "AE", "-fuzz", "2%",
    ours, theirs, "null:" }.err)
end

-- Other people's levels, which are not part of the repository.
files.corpus = os.getenv("TROUPE_CORPUS") or harness.root .. "/../shared/corpus"

--- The rows of a corpus folder's facts.tsv, as tables by heading.
function files.facts(folder)
  local rows, headings = {}, nil
  for line in io.lines(("%s/%s/facts.tsv"):format(files.corpus, folder)) do
    local row = {}
    for value in line:gmatch("[^\t]+") do row[#row + 1] = tonumber(value) or value end
    for i, heading in ipairs(headings or {}) do row[heading] = row[i] end
    row.path = ("%s/%s/%s"):format(files.corpus, folder, row[1])
    if headings then rows[#rows + 1] = row end
    headings = headings or row
  end
  return rows
end

return files
