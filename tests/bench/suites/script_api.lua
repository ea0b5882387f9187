-- Each call of the actor and world API, among few and many actors. A row that grows from left to
-- right, beyond what the processor's caches explain, is a fault.
local bench = require "bench"
local harness = require "harness"

local COUNTS = { 200, 2000, 20000 }

local rows = {}
for index, case in ipairs(dofile "tests/bench/games/api/scripts/cases.lua") do
  local row = { case[1] }
  for _, count in ipairs(COUNTS) do
    local folder = bench.game("api", count)
    harness.write(folder .. "/scripts/case.lua", ("return %d\n"):format(index))
    row[#row + 1] = bench.figure(bench.play_rounds(folder, 30).mean_ms * 1e6 / count)
  end
  rows[index] = row
end
bench.table("The script API, in nanoseconds a call, by the number of actors",
  { "Call", table.unpack(COUNTS) }, rows)
