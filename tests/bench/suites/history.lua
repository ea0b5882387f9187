-- What the developer tools keep of the past: rewind points, going back to one, and the inspector's
-- history. Only a game that is being played keeps them, so these have a window that nobody sees.
local bench = require "bench"
local harness = require "harness"

local UNSEEN = { window = true, env = { SDL_VIDEODRIVER = "dummy" } }
local PLAYED = 600 -- ticks

-- Prints when each line of the game's output came.
local STAMPER = [[set -o pipefail; "$@" | while read -r; do echo "$EPOCHREALTIME"; done]]

--- The middle and the worst time of these console lines, typed one by one after the game is played.
local function console_ms(folder, lines)
  local words = { "bash", "-c", STAMPER, "-", harness.binary, folder, "--ticks", PLAYED }
  for _, line in ipairs(lines) do
    table.move({ "--eval", "0", "--eval", line, "--eval", "0" }, 1, 6, #words + 1, words)
  end
  local samples = {}
  for start, finish in bench.measure(words, UNSEEN).out:gsub(",", "."):gmatch("(%S+)\n(%S+)") do
    samples[#samples + 1] = { ms = (finish - start) * 1000 }
  end
  assert(#samples == #lines, "a line printed something")
  local middle = bench.middle(samples, "ms").ms
  return ("%s, %s"):format(bench.figure(middle), bench.figure(samples[#samples].ms))
end

-- Each goes further back than the last, so that each loads a point.
local function going_back(command)
  local lines = {}
  for i = 1, 9 do lines[i] = ("local _ = %s(%f)"):format(command, i * 0.93) end
  return lines
end

local rows = {}
for _, world in ipairs { { "horde", 500 }, { "horde", 5000 }, { "records", 26000 },
  { "records", 260000 } } do
  local folder = bench.game(table.unpack(world))
  local played = bench.play(folder, PLAYED, UNSEEN)
  rows[#rows + 1] = { world[1], world[2], bench.figure(played.mean_ms), bench.figure(played.p99_ms),
    bench.figure(played.max_ms), bench.figure(played.megabytes),
    console_ms(folder, going_back "rewind"), console_ms(folder, going_back "loop") }
end
bench.table("Ticks while rewind points are kept, and going back (middle, worst), in ms",
  { "World", "Count", "Mean", "99th", "Worst", "MB", "rewind", "loop" }, rows)

rows = {}
for index, case in ipairs(dofile "tests/bench/games/api/scripts/cases.lua") do
  for _, count in ipairs((case[1]:find("^send") or case[1] == "go") and { 500, 5000 } or {}) do
    local folder = bench.game("api", count)
    harness.write(folder .. "/scripts/case.lua", ("return %d\n"):format(index))
    local with_tools = bench.play_rounds(folder, 200, UNSEEN).mean_ms
    harness.edit(folder .. "/game.xml", "<Game", '<Game developer_tools="false"')
    local without = bench.play_rounds(folder, 200, UNSEEN).mean_ms
    rows[#rows + 1] = { case[1], count, bench.figure(with_tools), bench.figure(without),
      bench.figure((with_tools - without) * 1e6 / count) }
  end
end
bench.table("A tick in which each actor gets an event, or changes its state",
  { "Call", "Actors", "With the tools, ms", "Without, ms", "Each costs, ns" }, rows)
