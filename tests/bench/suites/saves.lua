-- The whole tick in which a game saves to a slot or loads from it, disk included.
local bench = require "bench"

local rows = {}
for _, count in ipairs { 1000, 10000, 100000 } do
  local result = bench.saves(count)
  rows[#rows + 1] = { count, bench.figure(result.save_ms), bench.figure(result.load_ms),
    bench.figure(result.plain_ms), result.kibibytes }
end
bench.table("Saves", { "Scripted actors", "Save ms", "Load ms", "Plain tick ms", "File KiB" }, rows)
