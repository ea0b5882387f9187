-- From saving a file to the end of its reload, in a large game, and what many reloads cost.
local bench = require "bench"
local harness = require "harness"

local SCRIPTS, PROTOTYPES, ACTORS = 500, 1500, 10000

local function script(index)
  return ([[
    local shared = require "lib.shared"
    local Kind = component "Kind%d" { props = { speed = 1, label = "x" }, vars = { bag = {} } }
    function Kind:init() self.helper = shared.helper self:every(100, "ring") end
    function Kind:ring() end
    Kind.states = { initial = "nap", nap = { run = function() wait(1000) end } }
  ]]):format(index)
end

local files = {
  ["game.xml"] = '<Game id="reload" start="levels/one.xml"/>',
  ["scripts/lib/shared.lua"] = "print(31415) return { helper = function() end }",
  ["scripts/witness.lua"] = [[
    local Witness = component "Witness" { props = { mark = 0 } }
    function Witness:on_changed() print(self.mark) end]],
  ["actors/base.xml"] = [[<Actors>
    <Actor type="Base"><Render z="1"/><Trigger width="8" height="8"/></Actor>
    <Actor type="Witness"><Witness mark="31415"/></Actor></Actors>]],
}
for i = 1, SCRIPTS do files[("scripts/kind%d.lua"):format(i)] = script(i) end
files["scripts/kind1.lua"] = script(1) .. "print(31415)\n"
for i = 1, PROTOTYPES do
  files[("actors/%d/type%d.xml"):format(i // 50, i)] =
    ('<Actor type="Type%d" parent="Base"><Kind%d speed="2"/></Actor>'):format(i, i % SCRIPTS + 1)
end
local spawns = { '<Spawn type="Witness"/><Spawn type="Witness"><Witness mark="31415"/></Spawn>' }
for i = 1, ACTORS do
  spawns[i + 1] = ('<Spawn type="Type%d" x="%d"/>'):format(i % PROTOTYPES + 1, i * 10)
end
files["levels/one.xml"] = "<Level>" .. table.concat(spawns, "\n") .. "</Level>"

local function row(title, path, count)
  local result = bench.edits(harness.folder(files), path, count)
  return { title, count, bench.figure(result.ms), bench.figure(result.early_megabytes),
    bench.figure(result.late_megabytes) }
end

local count = bench.rounds > 1 and 1000 or 100
bench.table(("Reloading among %d files and %d actors"):format(SCRIPTS + PROTOTYPES, ACTORS),
  { "Edit", "Times", "Middle ms", "MB after a fifth", "MB at the end" }, {
    row("One script", "scripts/kind1.lua", count),
    row("A module that every script requires", "scripts/lib/shared.lua", count // 5),
    row("The file of every prototype's parent", "actors/base.xml", count // 5),
    row("The level", "levels/one.xml", count // 5),
  })
