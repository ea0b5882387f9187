-- The main workloads as WebAssembly under Node, beside the same on this system. Then the
-- sample in headless Chromium at 1280 by 720, drawn in memory, with the hero running right.
local bench = require "bench"
local harness = require "harness"
local lfs = require "lfs"

local runtime = harness.binary:match("(.*)/") .. "/runtimes/web"
if not (lfs.attributes(runtime) and lfs.attributes("tests/web/node_modules")) then
  print("The web is skipped: ./dev test-targets builds and installs what it needs.")
  return
end

local WORKLOADS = { { "think", 10000 }, { "horde", 5000 }, { "churn", 6000 }, { "pile", 2000 },
  { "survivors", 2000 }, { "towers", 1000 }, { "saves", 10000 } }
local IN_NODE = { binary = harness.root .. "/tests/web/troupe", env = { TROUPE_WEB = runtime } }

local rows = {}
for i, workload in ipairs(WORKLOADS) do
  local folder = bench.game(table.unpack(workload))
  local native, wasm = bench.play_rounds(folder, 100), bench.play_rounds(folder, 100, IN_NODE)
  assert(native.checksum == wasm.checksum, "the two should play alike")
  rows[i] = { workload[1], workload[2], bench.figure(native.mean_ms), bench.figure(wasm.mean_ms),
    bench.figure(wasm.mean_ms / native.mean_ms) }
end
bench.table("A headless tick as WebAssembly",
  { "Workload", "Count", "Native ms", "Node ms", "Ratio" }, rows)

rows = {}
local output <close> = assert(io.popen("node tests/web/speed.mjs"))
for line in output:lines() do
  local row = {}
  for cell in line:gmatch("[^\t]+") do
    row[#row + 1] = tonumber(cell) and bench.figure(tonumber(cell)) or cell
  end
  rows[#rows + 1] = row
end
assert(#rows > 0, "tests/web/speed.mjs failed")
bench.table("The sample on the web",
  { "Level", "Ticks a second", "Frames a second", "Mean ms", "99th ms" }, rows)
