---@meta

---The art in the level's layers of tiles. Columns and rows count from 0.
tiles = {}

---A layer's name, or its place among the layers of tiles in the file, from 1.
---@alias TileLayer string|integer

---A frame of the layer's tileset, from 1, or a Tiled map's number for a tile. A kind stands for
---the art that is chosen for it.
---@alias Tile integer|TileKind

---What a cell shows.
---@param layer TileLayer
---@param column integer
---@param row integer
---@return Tile? frame Nil if it is empty, or outside the layer.
function tiles.get(layer, column, row) end

---Changes what a cell shows.
---@param layer TileLayer
---@param column integer
---@param row integer
---@param frame Tile? Nil or 0 empties it.
---@param collision? TileKind How it collides from now on. As before, unless given.
---@return boolean changed False outside the layer.
function tiles.set(layer, column, row, frame, collision) end

---The cell that holds a point; nil outside the layer.
---@param layer TileLayer
---@param x number In pixels.
---@param y number
---@return integer? column
---@return integer row
function tiles.cell_at(layer, x, y) end

---The centre of a cell, in pixels.
---@param layer TileLayer
---@param column integer
---@param row integer
---@return number x
---@return number y
function tiles.position(layer, column, row) end

---The cells that a layer has.
---@param layer TileLayer
---@return integer first_column
---@return integer first_row
---@return integer last_column
---@return integer last_row
function tiles.range(layer) end

---The names of the level's layers of tiles, with "" for one that has none.
---@return string[]
function tiles.layers() end
