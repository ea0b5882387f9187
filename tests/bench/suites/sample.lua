-- The sample game: its start, a tick of each level, and an hour of play.
local bench = require "bench"
local harness = require "harness"

local HOUR = 60 * 60 * 60

local function mashing(ticks)
  math.randomseed(1)
  local actions = { "right", "right", "left", "jump", "jump", "attack", "throw", "up", "confirm" }
  local lines = {}
  for tick = 1, ticks, 5 do
    local action = actions[math.random(#actions)]
    lines[#lines + 1] = ("%d +%s\n%d -%s\n"):format(tick, action, tick + math.random(40), action)
  end
  local path = harness.temporary()
  harness.write(path, table.concat(lines))
  return path
end

local function start_row(title, options, ...)
  local result = bench.command({ harness.binary, harness.root, "--ticks", 1, ... }, options)
  return { title, bench.figure(result.seconds * 1000) }
end

do
  local display <close> = harness.display()
  bench.table("The sample, from launch to exit after one tick", { "How", "ms" }, {
    start_row("Headless", {}, "--headless"),
    start_row("In a window, with one frame drawn", { env = display.env }),
  })
end

local input, rows = mashing(HOUR), {}
for _, level in ipairs { "cove.xml", "grotto.tmx", "vault.xml", "ship.xml", "flagship.xml" } do
  local arguments = { "--level", "levels/" .. level, "--input", input }
  local result = bench.play_rounds(harness.root, 1200, { arguments = arguments })
  rows[#rows + 1] = { level, bench.figure(result.mean_ms), bench.figure(result.p99_ms) }
end
bench.table("A tick of the sample, under random input", { "Level", "Mean ms", "99th ms" }, rows)

rows = {}
for _, minutes in ipairs { 6, 30, 60 } do
  local result = bench.measure { harness.binary, harness.root, "--headless", "--input", input,
    "--ticks", minutes * 3600, "--eval", "world.tick(), math.floor(world.time() / 60)" }
  local ticks, unpaused = result.out:match("(%d+)\t(%d+)")
  assert(tonumber(ticks) == minutes * 3600, "the random input quit the game")
  rows[#rows + 1] = { minutes, unpaused, bench.figure(result.megabytes) }
end
bench.table("Memory over simulated play of the sample",
  { "Minutes", "Of them unpaused", "Peak MB" }, rows)
