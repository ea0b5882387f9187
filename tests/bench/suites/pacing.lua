-- Whole ticks with 100 MB of live Lua data and steady garbage, over several collections.
local bench = require "bench"

local rows = {}
for _, width in ipairs { 100, 10000, 500000 } do
  local result = bench.play_rounds(bench.game("pacing", width), 3000)
  rows[#rows + 1] = { width, bench.figure(result.mean_ms), bench.figure(result.p99_ms),
    bench.figure(result.max_ms), bench.figure(result.megabytes) }
end
bench.table("Frame pacing", { "Records in one table", "Mean ms", "p99 ms", "Worst ms", "MB" }, rows)
