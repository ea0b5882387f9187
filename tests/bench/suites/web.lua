-- The main workloads as WebAssembly under Node, beside the same on this system. Then the
-- sample in headless Chromium at 1280 by 720, drawn in memory, with the hero running right.
local bench = require "bench"
local harness = require "harness"

local runtime = os.getenv("TROUPE_WEB") or bench.runtime("web")
if not harness.exists(runtime) then
  print("The web is skipped: ./dev dist builds what it needs.")
  return
end

local WORKLOADS = { { "think", 10000 }, { "horde", 5000 }, { "horde_std", 5000 }, { "churn", 6000 },
  { "pile", 2000 }, { "survivors", 2000 }, { "towers", 1000 } }
local IN_NODE = { binary = harness.root .. "/tests/web/troupe", env = { TROUPE_WEB = runtime } }

local rows = {}

local function add_row(title, count, native, wasm)
  rows[#rows + 1] =
    { title, count, bench.figure(native), bench.figure(wasm), bench.figure(wasm / native) }
end

local function compare_ticks(title, count, folder, ticks, arguments)
  local native = bench.play_rounds(folder, ticks, { arguments = arguments })
  local wasm = bench.play_rounds(folder, ticks,
    { arguments = arguments, binary = IN_NODE.binary, env = IN_NODE.env })
  assert(native.checksum == wasm.checksum, "the two should play alike")
  add_row(title, count, native.mean_ms, wasm.mean_ms)
end

compare_ticks("The sample", "", harness.root, 6000, { "--level", "levels/cove.xml" })
for _, workload in ipairs(WORKLOADS) do
  compare_ticks(workload[1], workload[2], bench.game(table.unpack(workload)), 100)
end
local native, wasm = bench.saves(10000), bench.saves(10000, IN_NODE)
add_row("A save", 10000, native.save_ms, wasm.save_ms)
add_row("A load", 10000, native.load_ms, wasm.load_ms)
bench.table("A headless tick as WebAssembly",
  { "Workload", "Count", "Native ms", "Node ms", "Ratio" }, rows)

if not harness.exists("tests/web/node_modules") then
  print("\nThe browser is skipped: ./dev test-targets installs what it needs.")
  return
end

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
