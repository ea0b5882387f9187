-- Very many actors: walkers made of standard components, and the memory of idle coins.
local bench = require "bench"
local harness = require "harness"

local WALKERS = 50000

local walkers = bench.play_rounds(bench.game("horde_std", WALKERS), 300)
bench.table("Walkers of standard components", { "Count", "Mean ms", "99th ms", "Worst ms" }, {
  { WALKERS, bench.figure(walkers.mean_ms), bench.figure(walkers.p99_ms),
    bench.figure(walkers.max_ms) },
})

-- Over ten ticks: a million in one call would take long enough to count as an endless loop.
local MINT = [[
local Mint = component "Mint" {}
local left = %d
local share = left // 10

function Mint:update()
  for _ = 1, math.min(left, share) do
    world.spawn("Coin", left %% 999 * 40, left / 25)
    left = left - 1
  end
end

world.spawn("Mint")]]

local function megabytes(count)
  local folder = harness.folder {
    ["actors/coin.xml"] = '<Actor type="Coin"><Render/><Trigger/><Pickup score_value="1"/></Actor>',
    ["actors/mint.xml"] = '<Actor type="Mint"><Mint/></Actor>',
    ["scripts/main.lua"] = MINT:format(count),
  }
  return bench.command({ harness.binary, folder, "--headless", "--ticks", 60 }).megabytes
end

local baseline, rows = megabytes(0), {}
for _, count in ipairs { 100000, 1000000 } do
  rows[#rows + 1] = { count, bench.figure((megabytes(count) - baseline) * 2 ^ 20 / count) }
end
bench.table("Idle coins", { "Count", "Bytes each" }, rows)
