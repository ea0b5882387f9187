---Makes a floor of the dungeon: a grid of rooms, joined into a maze by wide corridors.
local level_plan = require "std.lib.level_plan"

---@class Floor One of data/floors.json.
---@field title string
---@field stone string
---@field ambient string
---@field across integer Rooms.
---@field down integer
---@field monsters table<string, integer> How many of each prototype.

---@class Room In cells, from its centre.
---@field column integer
---@field row integer
---@field half_width integer
---@field half_height integer
---@field steps? integer How many rooms lie between it and the first.

local dungeon = {}

local PLOT_WIDTH, PLOT_HEIGHT = 24, 18 -- the cells that each room has to itself
local SHORT_CUTS = 0.1 -- the chance of a corridor that the maze does not need
local WALL_SHADOW, LAST_LITTER = 1, 4 -- frames of depths/litter

---@param walls PlanLayer
---@param floor Floor
---@return Room[]
local function dig_rooms(walls, floor)
  local rooms = {}
  for index = 0, floor.across * floor.down - 1 do
    local column = index % floor.across * PLOT_WIDTH + PLOT_WIDTH // 2
    local row = index // floor.across * PLOT_HEIGHT + PLOT_HEIGHT // 2
    local across, down = math.random(6, 9), math.random(4, 6)
    walls:fill(column - across, row - down, across * 2 + 1, down * 2 + 1, ".")
    if across > 7 then
      walls:fill(column - 5, row - 3, 2, 2, "#")
      walls:fill(column + 4, row - 3, 2, 2, "#")
    end
    table.insert(rooms, { column = column, row = row, half_width = across, half_height = down })
  end
  return rooms
end

---Digs on from a room to each neighbour that has not been reached, in any order.
---@param walls PlanLayer
---@param rooms Room[]
---@param from Room
local function dig_corridors(walls, rooms, from)
  local neighbours = {}
  for _, room in ipairs(rooms) do
    local across, down = math.abs(room.column - from.column), math.abs(room.row - from.row)
    if across / PLOT_WIDTH + down / PLOT_HEIGHT == 1 then
      table.insert(neighbours, math.random(#neighbours + 1), room)
    end
  end
  for _, to in ipairs(neighbours) do
    if not to.steps or math.random() < SHORT_CUTS then
      walls:fill(math.min(from.column, to.column) - 1, math.min(from.row, to.row) - 1,
        math.abs(from.column - to.column) + 3, math.abs(from.row - to.row) + 3, ".")
    end
    if not to.steps then
      to.steps = from.steps + 1
      dig_corridors(walls, rooms, to)
    end
  end
end

---@param walls PlanLayer
---@param litter PlanLayer
local function strew(walls, litter)
  for row = 1, walls.rows - 1 do
    for column = 0, walls.columns - 1 do
      if walls:get(column, row - 1) == "#" then
        litter:set(column, row, WALL_SHADOW)
      elseif math.random() < 0.05 then
        litter:set(column, row, math.random(WALL_SHADOW + 1, LAST_LITTER))
      end
    end
  end
end

---@param walls PlanLayer
---@param room Room
local function furnish(walls, room)
  local top, bottom = room.row - room.half_height, room.row + room.half_height
  for side = -1, 1, 2 do
    local edge = room.column + side * room.half_width
    walls:spawn("Brazier", edge - side, top + 1)
    for pot = 1, math.random(0, 3) do
      walls:spawn("Pot", edge - side * (pot // 2 % 2), bottom - pot // 3)
    end
  end
  if math.random() < 0.5 then walls:spawn("Chest", room.column + 3, top) end
end

---@param walls PlanLayer
---@param room Room
---@return number column
---@return number row
local function open_place(walls, room)
  local column = room.column + math.random(2 - room.half_width, room.half_width - 2)
  local row = room.row + math.random(1 - room.half_height, room.half_height - 1)
  if walls:get(column, row) == "#" then return open_place(walls, room) end
  return column + (math.random() - 0.5) / 3, row + (math.random() - 0.5) / 3
end

---@param floor Floor
---@return string xml For `world.load_level`.
function dungeon.generate(floor)
  local plan = level_plan.new { sort = "y", ambient = floor.ambient }
  local columns, rows = floor.across * PLOT_WIDTH, floor.down * PLOT_HEIGHT
  local stone = "depths/" .. floor.stone
  local litter = plan:tiles(columns, rows, ".",
    { size = 16, tileset = "depths/litter", decoration = true, z = -20 })
  local walls = plan:tiles(columns, rows, "#", { size = 16, tileset = stone .. "_walls", z = -10 })
  plan:spawn("Ground", 0, 0, { Render = { image = stone .. "_floor" } })
  plan:spawn("Place", 0, 0, { Place = { title = floor.title } })

  local rooms = dig_rooms(walls, floor)
  local first = table.remove(rooms, math.random(floor.across))
  first.steps = 0
  dig_corridors(walls, rooms, first)
  strew(walls, litter)
  furnish(walls, first)
  walls:spawn("Rope", first.column, first.row - 1, { name = "rope" })
  walls:spawn("Hero", first.column, first.row + 1)

  local last = first
  for _, room in ipairs(rooms) do
    furnish(walls, room)
    if room.steps > last.steps then last = room end
  end
  walls:spawn("Stairs", last.column, last.row)
  for monster, count in pairs(floor.monsters) do
    for _ = 1, count do
      walls:spawn(monster, open_place(walls, rooms[math.random(#rooms)]))
    end
  end
  return plan:xml()
end

return dungeon
