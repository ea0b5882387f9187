---Lays out a level cell by cell, and writes its XML for `world.load_level`.
local xml = require "std.lib.xml"

local level_plan = {}

---@class LevelPlan
---@field attributes table<string, any>
---@field keys table<string, table<string, any>>
---@field layers PlanLayer[]
---@field spawns string[]
local LevelPlan = {}
LevelPlan.__index = LevelPlan

---Columns and rows count from 0.
---@class PlanLayer
---@field columns integer
---@field rows integer
---@field plan LevelPlan
---@field attributes table<string, any>
---@field cells (string|integer)[] Row by row.
local PlanLayer = {}
PlanLayer.__index = PlanLayer

local DEFAULT_SIZE = 32
local BASIC_CHARACTERS = ".#=H^/\\"

---@param attributes? table<string, any> Those of `<Level>`.
---@return LevelPlan
function level_plan.new(attributes)
  local plan = { attributes = attributes or {}, keys = {}, layers = {}, spawns = {} }
  return setmetatable(plan, LevelPlan)
end

---@param fields? table<string, any>
---@param more table<string, any>
---@return table<string, any>
local function joined(fields, more)
  for key, value in pairs(fields or {}) do
    if more[key] == nil then more[key] = value end
  end
  return more
end

---@param tile any
---@return string|integer
local function checked_tile(tile)
  if type(tile) == "string" and tile:find("^%g$") then return tile end
  local frame = type(tile) == "number" and math.tointeger(tile)
  if frame and frame >= 1 then return frame end
  error(("a tile is one character, or a frame from 1, not '%s'"):format(tile), 3)
end

---Gives a character a meaning in every layer.
---@param character string
---@param meaning table<string, any> The attributes and overrides of a `<Key>`.
function LevelPlan:key(character, meaning)
  self.keys[character] = joined(meaning, { char = character })
end

---Adds a layer that is full of one tile.
---@param columns integer
---@param rows integer
---@param tile string|integer A character, or a frame of the tileset.
---@param attributes? table<string, any> Those of `<Tiles>`.
---@return PlanLayer
function LevelPlan:tiles(columns, rows, tile, attributes)
  local layer = setmetatable({
    plan = self, columns = columns, rows = rows, attributes = attributes or {}, cells = {},
  }, PlanLayer)
  layer:fill(0, 0, columns, rows, checked_tile(tile))
  table.insert(self.layers, layer)
  return layer
end

---Places a prototype.
---@param type string
---@param x number In pixels.
---@param y number
---@param overrides? table<string, any> Such as `{ name = "chief", Health = { max = 9 } }`.
function LevelPlan:spawn(type, x, y, overrides)
  table.insert(self.spawns, xml.element("Spawn", joined(overrides, { type = type, x = x, y = y })))
end

---@param column integer
---@param row integer
---@return integer?
function PlanLayer:index_of(column, row)
  if column < 0 or row < 0 or column >= self.columns or row >= self.rows then return nil end
  if column % 1 ~= 0 or row % 1 ~= 0 then error("a column and a row are whole numbers", 3) end
  return row * self.columns + column + 1
end

---@param column integer
---@param row integer
---@return (string|integer)? tile Nil outside the layer.
function PlanLayer:get(column, row)
  return self.cells[self:index_of(column, row)]
end

---Outside the layer it does nothing.
---@param column integer
---@param row integer
---@param tile string|integer
function PlanLayer:set(column, row, tile)
  local index = self:index_of(column, row)
  if index then self.cells[index] = checked_tile(tile) end
end

---Sets a rectangle of cells, from its top left one.
---@param column integer
---@param row integer
---@param columns integer
---@param rows integer
---@param tile string|integer
function PlanLayer:fill(column, row, columns, rows, tile)
  tile = checked_tile(tile)
  local left, count = math.max(column, 0), math.min(column + columns, self.columns)
  if left >= count then return end
  for each_row = math.max(row, 0), math.min(row + rows, self.rows) - 1 do
    local first = self:index_of(left, each_row)
    for index = first, first + count - left - 1 do
      self.cells[index] = tile
    end
  end
end

---The centre of a cell, in pixels.
---@param column number
---@param row number
---@return number x
---@return number y
function PlanLayer:position(column, row)
  local size = self.attributes.size or DEFAULT_SIZE
  return (column + 0.5) * size, (row + 0.5) * size
end

---Places a prototype at a cell's centre or, with `align = "floor"`, on its floor.
---@param type string
---@param column number
---@param row number
---@param overrides? table<string, any>
function PlanLayer:spawn(type, column, row, overrides)
  local is_on_floor = overrides and overrides.align == "floor"
  local x, y = self:position(column, is_on_floor and row + 0.5 or row)
  self.plan:spawn(type, x, y, overrides)
end

---The characters that a layer's frames may be written as.
---@param layer PlanLayer
---@return string[]
local function spare_characters(layer)
  local used, spare = {}, {}
  for _, tile in ipairs(layer.cells) do
    used[tile] = true
  end
  for code = ("~"):byte(), ("!"):byte(), -1 do
    local character = string.char(code)
    local is_taken = used[character] or BASIC_CHARACTERS:find(character, 1, true)
    if not is_taken then table.insert(spare, character) end
  end
  return spare
end

---@param layer PlanLayer
---@return string
local function layer_xml(layer)
  local spare, character_of, characters, lines = spare_characters(layer), {}, {}, { "" }
  for index, tile in ipairs(layer.cells) do
    if type(tile) == "number" and not character_of[tile] then
      character_of[tile] = table.remove(spare)
        or error("a layer holds at most 94 different tiles; put more in another layer", 3)
      table.insert(lines, xml.element("Key", { char = character_of[tile], frame = tile }))
    end
    characters[index] = character_of[tile] or tile
  end
  for first = 1, #characters, math.max(layer.columns, 1) do
    table.insert(lines, xml.escape(table.concat(characters, "", first, first + layer.columns - 1)))
  end
  return xml.element("Tiles", layer.attributes, table.concat(lines, "\n"))
end

---@return string
function LevelPlan:xml()
  local lines = { "" }
  for _, key in pairs(self.keys) do
    table.insert(lines, xml.element("Key", key))
  end
  for _, layer in ipairs(self.layers) do
    table.insert(lines, layer_xml(layer))
  end
  table.move(self.spawns, 1, #self.spawns, #lines + 1, lines)
  return xml.element("Level", self.attributes, table.concat(lines, "\n"))
end

return level_plan
