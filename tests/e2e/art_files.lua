-- Builds Aseprite files and atlases for the tests and the benchmark of their readers.
local files = require "level_files"

local art = {}

local function text(name) return ("<s2"):pack(name) end
local function chunk(kind, bytes) return ("<I4I2"):pack(#bytes + 6, kind) .. bytes end

--- Colours, each 0xRRGGBBAA, as the pixels of a 32-bit file.
function art.pixels(...)
  return (">" .. ("I4"):rep(select("#", ...))):pack(...)
end

--- Options: hidden, background, reference, group, tileset (an id), depth, blend, opacity.
function art.layer(layer)
  layer = layer or {}
  local flags = (layer.hidden and 0 or 1) | (layer.background and 8 or 0)
    | (layer.reference and 64 or 0)
  local kind = layer.group and 1 or layer.tileset and 2 or 0
  return chunk(0x2004, ("<I2I2I2I4I2Bc3"):pack(flags, kind, layer.depth or 0, 0, layer.blend or 0,
    layer.opacity or 255, "") .. text("Layer")
      .. (layer.tileset and files.words { layer.tileset } or ""))
end

--- A cel on a layer, counted from 0. It has `pixels` (which are left `raw`, or are packed),
--- `packed` ones, `tiles` or a `link` to a frame. Other options: x, y, z, opacity, width, height.
function art.cel(layer, cel)
  local kind = cel.raw and 0 or cel.link and 1 or cel.tiles and 3 or 2
  local head = ("<I2i2i2BI2i2c5"):pack(layer, cel.x or 0, cel.y or 0, cel.opacity or 255, kind,
    cel.z or 0, "")
  if cel.link then return chunk(0x2005, head .. ("<I2"):pack(cel.link)) end
  head = head .. ("<I2I2"):pack(cel.width or 1, cel.height or 1)
  if cel.tiles then
    return chunk(0x2005, head
      .. ("<I2I4I4I4I4c10"):pack(32, 0x1fffffff, 1 << 31, 1 << 30, 1 << 29, "")
      .. files.zlib(files.words(cel.tiles)))
  end
  return chunk(0x2005, head .. (cel.packed or cel.raw and cel.pixels or files.zlib(cel.pixels)))
end

function art.tileset(id, count, side, pixels)
  local packed = files.zlib(pixels)
  return chunk(0x2023, ("<I4I4I4I2I2c16"):pack(id, 6, count, side, side, "") .. text("Tiles")
    .. ("<s4"):pack(packed))
end

function art.palette(colors)
  local entries = {}
  for i, color in ipairs(colors) do entries[i] = "\0\0" .. art.pixels(color) end
  return chunk(0x2019, ("<I4I4I4c8"):pack(#colors, 0, #colors - 1, "") .. table.concat(entries))
end

--- Colours are 0xRRGGBB.
function art.old_palette(colors)
  return chunk(0x0004, ("<I2BB"):pack(1, 0, #colors)
    .. (">" .. ("I3"):rep(#colors)):pack(table.unpack(colors)))
end

--- Each is { name, from, to, direction, repeats }, with frames counted from 0.
function art.tags(tags)
  local parts = { ("<I2c8"):pack(#tags, "") }
  for _, tag in ipairs(tags) do
    parts[#parts + 1] = ("<I2I2BI2c10"):pack(tag[2], tag[3], tag[4] or 0, tag[5] or 0, "")
      .. text(tag[1])
  end
  return chunk(0x2018, table.concat(parts))
end

--- Each key is { frame, x, y, width, height }, and then a pivot's x and y in all of them or in
--- none.
function art.slice(name, keys)
  local parts = { files.words { #keys, keys[1][6] and 2 or 0, 0 }, text(name) }
  for _, key in ipairs(keys) do parts[#parts + 1] = files.words(key) end
  return chunk(0x2022, table.concat(parts))
end

--- A whole file. Each frame is a list of chunks, and may have `milliseconds`. Options: width,
--- height, bits, clear_index, composes_groups.
function art.aseprite(sprite)
  local frames = {}
  for i, frame in ipairs(sprite) do
    local chunks = table.concat(frame)
    frames[i] = ("<I4I2I2I2I2I4"):pack(#chunks + 16, 0xf1fa, #frame, frame.milliseconds or 100, 0,
      #frame) .. chunks
  end
  local body = table.concat(frames)
  return ("<I4I2I2I2I2I2I4I2c8Bc99"):pack(#body + 128, 0xa5e0, #sprite, sprite.width or 1,
    sprite.height or 1, sprite.bits or 32, sprite.composes_groups and 3 or 1, 100, "",
    sprite.clear_index or 0, "") .. body
end

--- An atlas as a hash. Each frame is { name, x, y, width, height, further members }.
function art.atlas(picture, frames, meta)
  local lines = {}
  for i, frame in ipairs(frames) do
    lines[i] = ('"%s": { "frame": { "x": %d, "y": %d, "w": %d, "h": %d }%s }'):format(frame[1],
      frame[2], frame[3], frame[4], frame[5], frame[6] and ", " .. frame[6] or "")
  end
  return ('{ "frames": {\n%s\n},\n"meta": { "image": "%s"%s } }'):format(table.concat(lines, ",\n"),
    picture, meta and ", " .. meta or "")
end

return art
