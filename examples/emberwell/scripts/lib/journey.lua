---How far the heroes have come. It is all in `world.data`, so saves hold it.
local dungeon = require "lib.dungeon"
local inventory = require "std.lib.inventory"
local transition = require "std.lib.transition"

local journey = {}

local FLOORS = assets.json("data/floors.json")
local KILLS_A_STEP = 30

---@param name string
function journey.begin(name)
  local data = world.data
  data.name, data.depth, data.slain, data.met = name, 1, 0, {}
  data.worn = { weapon = "old_sword" }
  inventory.reset()
  for id, count in pairs { gold = 0, potion = 0, old_sword = 1 } do
    inventory.collect(id, count)
  end
end

---Each level takes more kills than the last.
---@return integer level
---@return number progress From 0 to 1, towards the next.
function journey.level()
  local exact = 1 + math.sqrt(world.data.slain / KILLS_A_STEP)
  return math.floor(exact), exact % 1
end

---@return string
function journey.tally()
  return locale.plural("{count} monster slain", "{count} monsters slain", world.data.slain)
end

function journey.go_to_town() transition.load_level("levels/town.xml") end

---A floor is made afresh at each visit. The throne lies under the last.
---@param depth integer
function journey.go_down_to(depth)
  world.data.depth = depth
  local floor = FLOORS[depth]
  transition.load_level(floor and dungeon.generate(floor) or "levels/throne.xml")
end

return journey
