-- The sample in headless Chromium at 1280 by 720, drawn in memory, with the hero running right.
local bench = require "bench"
local harness = require "harness"
local lfs = require "lfs"

local runtime = harness.binary:match("(.*)/") .. "/runtimes/web"
if not (lfs.attributes(runtime) and lfs.attributes("tests/web/node_modules")) then
  print("The web is skipped: ./dev test-targets builds and installs what it needs.")
  return
end

local rows = {}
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
