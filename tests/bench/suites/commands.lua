-- Each command, from launch to exit, on a game and on one ten times as large. The game has a level,
-- tests, translations and a mod that patches all of it. Growth well past ten is a fault.
-- Argument: a part of the names of the rows to run. `pack --target` needs `./dev dist`.
local bench = require "bench"
local harness = require "harness"

local SIZES = { 200, 2000 } -- prototypes; ten of each are placed

local ACTOR = [[<Actor type="FoeID" tags="foe"><Mover width="8" height="8"/><Trigger/><Health/>
  <Label text="Foe number ID"/><Sounds><Sound on="hurt"/></Sounds><BrainKIND/></Actor>]]
local PATCH = [[<Patch type="FoeID"><Health max="9"/><Sounds><Sound on="died"/></Sounds></Patch>]]
local LEVEL_PATCH = [[<Change name="foe_ID_1"><Health max="7"/></Change><Remove name="foe_ID_2"/>
  <Change type="FoeID" tags="+angry"/><Spawn type="FoeID" x="ID" y="0"/>]]
local SCRIPT = [[
local Brain = component "BrainID" { props = { patience = 30 } }
Brain.states = { initial = "idle", idle = { run = function(self) wait(self.patience) end } }
]]
local TEST = [[test("foe ID", function(t) t:equal(world.spawn("FoeID"):type(), "FoeID") end)]]

local function filled(text, id)
  return (text:gsub("ID", id):gsub("KIND", (id + 9) // 10))
end

local function repeated(text, count)
  local lines = {}
  for id = 1, count do lines[id] = filled(text, id) end
  return table.concat(lines, "\n")
end

local function game(size)
  local spawns = {}
  for row = 1, 10 do
    local spawn = ('<Spawn type="FoeID" name="foe_ID_%d" x="ID0" y="%d"/>'):format(row, row * 40)
    spawns[row] = repeated(spawn, size)
  end
  local files = {
    ["game.xml"] = '<Game id="commands" start="levels/one.xml" gravity="0" script_seconds="600"/>',
    ["levels/one.xml"] = "<Level>\n" .. table.concat(spawns, "\n") .. "\n</Level>",
    ["tests/foes_test.lua"] = repeated(TEST, size // 10),
    ["input.txt"] = repeated("ID +jump\nID -jump", size),
    ["extra/mod.xml"] = '<Mod id="extra">'
      .. repeated('<Setting name="option_ID" default="1"/>', size // 20) .. "</Mod>",
    ["extra/actors/patches.xml"] = ('<Actors>%s<Patch level="levels/one.xml">%s</Patch></Actors>')
      :format(repeated(PATCH, size), repeated(LEVEL_PATCH, size)),
  }
  for id = 1, size do files[("actors/foe%d.xml"):format(id)] = filled(ACTOR, id) end
  for id = 1, size // 10 do files[("scripts/brain%d.lua"):format(id)] = SCRIPT:gsub("ID", id) end
  return harness.folder(files)
end

local function run(...) return { "run", ".", "--headless", ... } end

-- Twenty edits in one console line, and taking them back.
local function edit(statement)
  local edits = "for i = 1, 20 do local foe = world.find('foe_' .. i .. '_1') " .. statement
  return run("--ticks", 1, "--eval", edits .. " end while edit.undo() do end")
end

-- Some rows read what an earlier one wrote.
local COMMANDS = {
  { "run", run("--ticks", 1) },
  { "run --mod", run("--ticks", 1, "--mod", "extra") },
  { "run --hash", run("--ticks", 1, "--hash") },
  { "run --save", run("--ticks", 1, "--save", "one.save") },
  { "run --load", run("--ticks", 1, "--load", "one.save") },
  { "run --load, with a new mod", run("--ticks", 1, "--load", "one.save", "--mod", "extra") },
  { "run --record", run("--ticks", 600, "--input", "input.txt", "--record", "one.replay") },
  { "run --replay", run("--ticks", 600, "--replay", "one.replay") },
  { "run --profile", run("--ticks", 60, "--profile") },
  { "edit.move, undo", edit "edit.move(foe, i, 5)" },
  { "edit.copy, undo", edit "edit.copy(foe, i, 5)" },
  { "edit.remove, undo", edit "edit.remove(foe)" },
  { "edit.add_component, undo", edit "edit.add_component(foe, 'Hazard')" },
  { "edit.insert, undo", edit "edit.insert('Foe' .. i, 'Sounds.sounds', { on = 'go' })" },
  { "check", { "check", "." } },
  { "check --mod", { "check", ".", "--mod", "extra" } },
  { "test", { "test", "." } },
  { "show", { "show", ".", "Foe1", "--mod", "extra" } },
  { "info", { "info", "levels/one.xml" } },
  { "strings", { "strings", "." } },
  { "api", { "api", "." } },
  { "pack --mod", { "pack", ".", "--mod", "extra", "--output", "OUTPUT.zip" } },
  { "pack", { "pack", ".", "--output", "OUTPUT" } },
}
for _, target in ipairs { "linux", "windows", "web" } do
  if harness.exists(bench.runtime(target)) then
    table.insert(COMMANDS,
      { "pack --target " .. target, { "pack", ".", "--target", target, "--output", "OUTPUT" } })
  end
end

local function milliseconds(command, folder)
  local results = {}
  for round = 1, bench.rounds do
    local words, fillers = { harness.binary }, { OUTPUT = harness.temporary() }
    for i, word in ipairs(command) do words[i + 1] = tostring(word):gsub("^%u+", fillers) end
    results[round] = bench.measure(words, { cwd = folder })
  end
  return bench.middle(results, "seconds").seconds * 1000
end

local small, large = game(SIZES[1]), game(SIZES[2])
local rows = {}
for _, command in ipairs(COMMANDS) do
  if command[1]:find(... or "", 1, true) then
    local few, many = milliseconds(command[2], small), milliseconds(command[2], large)
    table.insert(rows,
      { command[1], bench.figure(few), bench.figure(many), bench.figure(many / few) })
  end
end
bench.table("Commands, in ms, by the number of prototypes",
  { "Command", SIZES[1], SIZES[2], "Growth" }, rows)
