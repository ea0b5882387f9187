-- `count` records in world.data, of which one changes in each tick.
local Archivist = component "Archivist" {}

function Archivist:init()
  local records = {}
  for i = 1, require "count" do records[i] = { id = i, name = "record " .. i, visits = 0 } end
  world.data.records = records
end

function Archivist:update()
  local record = world.data.records[math.random(#world.data.records)]
  record.visits = record.visits + 1
end
