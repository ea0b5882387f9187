-- Usage: ./dev bench [all | SUITE [ARGUMENT...]]. The default suite is peers.
package.path = "tests/bench/?.lua;tests/e2e/?.lua;" .. package.path
local lfs = require "lfs"

io.stdout:setvbuf("line")

local suites = {}
for file in lfs.dir("tests/bench/suites") do suites[#suites + 1] = file:match("(.+)%.lua$") end
table.sort(suites)

local wanted, ran = arg[1] or "peers", false
for _, name in ipairs(suites) do
  if wanted == "all" or wanted == name then
    assert(loadfile("tests/bench/suites/" .. name .. ".lua"))(table.unpack(arg, 2))
    ran = true
  end
end
if not ran then
  io.stderr:write("bench: the suites are all, ", table.concat(suites, ", "), "\n")
  os.exit(2, true)
end
