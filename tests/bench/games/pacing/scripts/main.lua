-- 100 MB of live records, in tables of `count` each, and about 200 KB of garbage a tick.
local WIDTH = require "count"
local shelves = {}

local function record(number) return { number = number, x = 0.5, tags = { number } } end

while collectgarbage("count") < 100 * 1024 do
  local shelf = {}
  for i = 1, WIDTH do shelf[i] = record(i) end
  shelves[#shelves + 1] = shelf
end

local Churner = component "Churner" {}

function Churner:update()
  for i = 1, 1000 do self.latest = record(i) end
  shelves[math.random(#shelves)][math.random(WIDTH)] = self.latest
end
