-- The whole tick in which a game saves to a slot or loads from it, disk included.
local bench = require "bench"
local harness = require "harness"

local ROUND = 20 -- ticks: games/saves saves halfway through each, and loads at its end

local function middle_tick(times, phase)
  local ticks = {}
  for tick = phase, #times, ROUND do ticks[#ticks + 1] = { ms = times[tick] } end
  return bench.figure(bench.middle(ticks, "ms").ms)
end

local rows = {}
for _, count in ipairs { 1000, 10000, 100000 } do
  local timings, save, times = harness.temporary(), harness.temporary(), {}
  bench.measure { harness.binary, bench.game("saves", count), "--headless", "--timings", timings,
    "--ticks", ROUND * (bench.rounds + 2), "--save", save }
  for line in io.lines(timings) do times[#times + 1] = tonumber(line) end
  rows[#rows + 1] = { count, middle_tick(times, ROUND // 2), middle_tick(times, ROUND),
    middle_tick(times, 5), #harness.read(save) // 1024 }
end
bench.table("Saves", { "Scripted actors", "Save ms", "Load ms", "Plain tick ms", "File KiB" }, rows)

-- Only a game that is being played keeps rewind points, so this one has a window that nobody sees.
rows = {}
for _, count in ipairs { 26000, 260000 } do
  local result = bench.play(bench.game("records", count), 600,
    { window = true, env = { SDL_VIDEODRIVER = "dummy" } })
  rows[#rows + 1] = { count, bench.figure(result.mean_ms), bench.figure(result.p99_ms),
    bench.figure(result.max_ms), bench.figure(result.megabytes) }
end
bench.table("Ticks while rewind points are kept",
  { "Idle records", "Mean ms", "p99 ms", "Worst ms", "MB" }, rows)
