-- From saving a script to its new code running, in a large game, and what many reloads cost.
local bench = require "bench"
local harness = require "harness"

local SCRIPTS, ACTORS = 500, 10000

local function script(index)
  return ([[
    local shared = require "lib.shared"
    local Kind = component "Kind%d" { props = { speed = 1, label = "x" }, vars = { bag = {} } }
    function Kind:init() self.helper = shared.helper self:every(100, "ring") end
    function Kind:ring() end
    Kind.states = { initial = "nap", nap = { run = function() wait(1000) end } }
  ]]):format(index)
end

local files = { ["game.xml"] = [[<Game id="reload" start="levels/one.xml"/>]] }
local prototypes, spawns = {}, {}
for i = 1, SCRIPTS do
  files[("scripts/kind%d.lua"):format(i)] = script(i)
  prototypes[i] = ('<Actor type="Kind%d"><Kind%d/></Actor>'):format(i, i)
end
for i = 1, ACTORS do spawns[i] = ('<Spawn type="Kind%d" x="%d"/>'):format(i % SCRIPTS + 1, i) end
files["scripts/lib/shared.lua"] = "local shared = {} function shared.helper() end"
  .. " --EDIT\nreturn shared"
files["scripts/kind1.lua"] = script(1) .. "--EDIT\n"
files["actors/kinds.xml"] = "<Actors>" .. table.concat(prototypes, "\n") .. "</Actors>"
files["levels/one.xml"] = "<Level>" .. table.concat(spawns, "\n") .. "</Level>"

-- Each edit adds a print. The question that follows it is answered once the reload is over.
local DRIVER = [[
  coproc GAME { exec "$1" run "$2" --headless; }
  ask() { echo "1" >&"${GAME[1]}"; read -r <&"${GAME[0]}"; }
  text=$(<"$2/$3")
  ask
  for ((i = 1; i <= $4; i++)); do
    start=$EPOCHREALTIME
    echo "${text/--EDIT/print($i)}" >"$2/$3"
    read -r <&"${GAME[0]}"
    ask
    echo "$start $EPOCHREALTIME $(awk '/VmRSS/ { print $2 }' "/proc/$GAME_PID/status")"
  done
  echo "world.quit()" >&"${GAME[1]}"
  wait]]

local function row(title, path, edits)
  local words = { "bash", "-c", DRIVER, "-", harness.binary, harness.folder(files), path, edits }
  local samples = {}
  local report = bench.measure(words).out:gsub(",", ".")
  for start, finish, kilobytes in report:gmatch("(%S+) (%S+) (%d+)") do
    samples[#samples + 1] = { ms = (finish - start) * 1000, megabytes = kilobytes / 1024 }
  end
  local early, late = samples[edits // 5].megabytes, samples[edits].megabytes
  return { title, edits, bench.figure(bench.middle(samples, "ms").ms), bench.figure(early),
    bench.figure(late) }
end

local edits = bench.rounds > 1 and 1000 or 100
bench.table(("Reloading among %d scripts and %d actors"):format(SCRIPTS, ACTORS),
  { "Edit", "Times", "Middle ms", "MB after a fifth", "MB at the end" }, {
    row("One script", "scripts/kind1.lua", edits),
    row("A module that all require", "scripts/lib/shared.lua", edits // 5),
  })
