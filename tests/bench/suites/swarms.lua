-- Enemies that steer round walls and each other, and the same enemies with nobody in range.
local bench = require "bench"
local harness = require "harness"

local rows = {}
for _, count in ipairs { 500, 5000, 50000 } do
  local folder = bench.game("swarm", count)
  local busy = bench.play_rounds(folder, 600)
  harness.edit(folder .. "/actors/cast.xml", "<Swarm ", '<Swarm range="1" ')
  rows[#rows + 1] = { count, bench.figure(busy.mean_ms), bench.figure(busy.p99_ms),
    bench.figure(busy.max_ms), bench.figure(bench.play_rounds(folder, 600).mean_ms) }
end
bench.table("Swarms", { "Count", "Mean ms", "99th ms", "Worst ms", "Out of range, ms" }, rows)
