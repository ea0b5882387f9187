-- Writes small LDtk projects, with only the members that a game needs.
local json = require "dkjson"

local ldtk = {}

ldtk.LAYERS = {
  { uid = 1, intGridValuesGroups = { { uid = 3, identifier = "Deadly" } }, intGridValues = {
    { value = 1, identifier = "solid", color = "#ff00ff" },
    { value = 2, identifier = "water", color = "#00ffff" },
    { value = 3, identifier = "One_way", color = "#ffffff" },
    { value = 4, identifier = "lava", color = "#ff8000", groupUid = 3 },
    { value = 5, identifier = "slope_up", color = "#808080" },
  } },
  { uid = 2 },
  { uid = 3, parallaxFactorX = 0.5, parallaxFactorY = 0.5, parallaxScaling = true },
}

local function with(defaults, given)
  for key, value in pairs(given or {}) do defaults[key] = value end
  return defaults
end

--- A layer of 4 by 2 cells of 16 pixels, unless `more` says otherwise.
function ldtk.layer(type, name, more)
  return with({ __type = type, __identifier = name, __gridSize = 16, __cWid = 4, __cHei = 2,
    layerDefUid = type == "IntGrid" and 1 or 2 }, more)
end

function ldtk.tile(x, y, id, more)
  return with({ px = { x, y }, t = id, f = 0, a = 1 }, more)
end

--- Each field is { name, type, value }.
function ldtk.fields(...)
  local fields = {}
  for i, field in ipairs { ... } do
    fields[i] = { __identifier = field[1], __type = field[2], __value = field[3] or json.null }
  end
  return fields
end

--- It stands on x, y.
function ldtk.entity(type, iid, x, y, more)
  return with({ __identifier = type, iid = iid, px = { x, y }, __pivot = { 0.5, 1 }, width = 16,
    height = 16, __grid = { x // 16, (y - 1) // 16 } }, more)
end

--- Its layers are listed from the front.
function ldtk.level(name, layers, more)
  return with({ identifier = name, iid = "iid-" .. name, pxWid = 64, pxHei = 32,
    __bgColor = "#000000", layerInstances = layers }, more)
end

function ldtk.encode(value, is_minified)
  return json.encode(value, { indent = not is_minified })
end

--- Its tileset, whose uid is 7, is set.png: a row of tiles of 16 pixels.
function ldtk.project(levels, more, is_minified)
  local tileset = { uid = 7, relPath = "set.png", tileGridSize = 16, __cWid = 8, __cHei = 8 }
  return ldtk.encode(with({ jsonVersion = "1.5.3", levels = levels, defs = {
    layers = ldtk.LAYERS, tilesets = { tileset },
    entities = { { uid = 9, tileRenderMode = "FitInside" } },
  } }, more), is_minified)
end

return ldtk
