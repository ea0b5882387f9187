-- What a debugger costs a crowd whose scripts have no breakpoint, and how long a step back takes.
local bench = require "bench"
local harness = require "harness"
local tools = require "debugger_tools"

assert(tools.are_installed(), tools.MISSING)
local horde = bench.game("horde", 5000)
harness.write(horde .. "/scripts/other.lua", "return function()\n  return 1\nend\n")
local plain, debugged, step_back, worst_step_back =
  tools.run({ "measure.js", horde, harness.root }):match("(%S+) (%S+) (%S+) (%S+)")

bench.table("The horde, with a breakpoint in another script",
  { "Alone ms", "Debugged ms", "Ratio" },
  { { bench.figure(plain + 0), bench.figure(debugged + 0), bench.figure(debugged / plain) } })
bench.table("A step back in the sample game", { "Median ms", "Worst ms" },
  { { bench.figure(step_back + 0), bench.figure(worst_step_back + 0) } })
