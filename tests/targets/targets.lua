-- Runs the programs that `./dev dist` built.
local harness = require "harness"

local targets = { names = {}, runtimes = harness.root .. "/build/runtimes" }

for name in (os.getenv("TROUPE_TARGETS") or "linux windows web"):gmatch("%S+") do
  table.insert(targets.names, name)
end

local function launching(words)
  return words[1]:find("%.exe$") and { "wine", table.unpack(words) } or words
end

--- Runs a program for Linux or Windows; as `harness.exec` otherwise.
function targets.exec(words, options)
  local result = harness.exec(launching(words), options)
  result.out, result.err = result.out:gsub("\r\n", "\n"), result.err:gsub("\r\n", "\n")
  return result
end

local PROGRAMS = {
  linux = targets.runtimes .. "/linux/troupe",
  windows = targets.runtimes .. "/windows/troupe.exe",
  web = harness.root .. "/tests/web/troupe",
}

function targets.command(name, arguments)
  return launching { PROGRAMS[name], table.unpack(arguments) }
end

function targets.troupe(name, arguments)
  return targets.exec(targets.command(name, arguments))
end

--- The folder of the release for "linux" or "windows".
function targets.release(system)
  local version = targets.troupe("linux", { "--version" }).out:match("%S+ (%S+)")
  return ("%s/dist/troupe-%s-%s"):format(harness.root, version, system)
end

return targets
