-- Each call of the scripts' API, among few and many actors. A row that grows from left to
-- right, beyond what the processor's caches explain, is a fault.
-- Argument: a part of the names of the rows to run.
local bench = require "bench"
local harness = require "harness"

local COUNTS = { 200, 2000, 20000 }

local function row_of(index, case)
  local row = { case.most and ("%s, at most %d"):format(case[1], case.most) or case[1] }
  local options = { window = case.devices, env = { SDL_VIDEODRIVER = "dummy" } }
  for _, wanted in ipairs(COUNTS) do
    local count = math.min(wanted, case.most or wanted)
    local folder = bench.game("api", count)
    harness.write(folder .. "/scripts/case.lua", ("return %d\n"):format(index))
    row[#row + 1] = bench.figure(bench.play_rounds(folder, 30, options).mean_ms * 1e6 / count)
  end
  return row
end

local rows = {}
for index, case in ipairs(dofile "tests/bench/games/api/scripts/cases.lua") do
  if case[1]:find(... or "", 1, true) then rows[#rows + 1] = row_of(index, case) end
end
bench.table("The script API, in nanoseconds a call, by the number of actors",
  { "Call", table.unpack(COUNTS) }, rows)
