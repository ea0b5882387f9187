-- Ordered `pairs` and `next` against the unordered ones of the Lua that runs this suite.
local bench = require "bench"
local harness = require "harness"

local COUNTS, TICKS = { 2000, 20000 }, 20

-- Plain Lua drains a table in quadratic time, so slow work gets fewer ticks.
local function plain_ms(work)
  local results = {}
  for i = 1, bench.rounds do
    local start, ticks = os.clock(), 0
    repeat
      work()
      ticks = ticks + 1
    until os.clock() - start > 0.05
    results[i] = { ms = (os.clock() - start) * 1000 / ticks }
  end
  return bench.middle(results, "ms").ms
end

local rows = {}
for index, case in ipairs(dofile "tests/bench/games/pairs/scripts/cases.lua") do
  for _, count in ipairs(COUNTS) do
    local folder = bench.game("pairs", count)
    harness.write(folder .. "/scripts/case.lua", ("return %d\n"):format(index))
    local ours, plain = bench.play_rounds(folder, TICKS).mean_ms, plain_ms(case[2](count))
    rows[#rows + 1] =
      { case[1], count, bench.figure(ours), bench.figure(plain), bench.figure(ours / plain) }
  end
end
bench.table("Traversals, in milliseconds a tick",
  { "Work", "Keys", "Troupe", "Plain Lua", "Ratio" }, rows)
