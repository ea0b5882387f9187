-- A tick and its frame with each of the developer tools open, in a level and in one with ten times
-- as much of everything. The view holds about as many actors in both.
local bench = require "bench"
local harness = require "harness"
local screen = require "screen"

local COUNTS, FRAMES = { 2000, 20000 }, 600

local ACTOR = [[<Actor type="Foe%d"><Render color="#c84" width="8" height="8"/>
  <Mover width="8" height="8"/><Trigger width="12" height="12"/><Health/><Brain/></Actor>]]

local function game(count)
  local side, actors, spawns, rows = math.ceil(math.sqrt(count)), {}, {}, {}
  for i = 1, count // 10 do actors[i] = ACTOR:format(i) end
  for i = 1, count do
    spawns[i] = ('<Spawn type="Foe%d" x="%d" y="%d"/>')
      :format(i % #actors + 1, i % side * 64 + 24, i // side * 64 + 24)
  end
  for row = 1, side * 4 do rows[row] = (row % 4 == 0 and "###." or "...."):rep(side) end
  return harness.folder {
    ["game.xml"] = '<Game id="tools" start="levels/one.xml" gravity="0"/>',
    ["actors/foes.xml"] = "<Actors>" .. table.concat(actors, "\n") .. "</Actors>",
    ["scripts/brain.lua"] = 'component "Brain" {}.states = { initial = "idle", idle = {} }',
    ["levels/one.xml"] = ('<Level><Tiles size="16">\n%s\n</Tiles>\n%s</Level>')
      :format(table.concat(rows, "\n"), table.concat(spawns, "\n")),
  }
end

local function pressing(...)
  local names = { ... }
  return function(window)
    for _, name in ipairs(names) do window:press(name) end
  end
end

local function searching(window)
  window:press("Search")
  window:type("foe1")
end

-- Each follows on from the one before.
local STEPS = {
  { "Closed", function() end },
  { "The profiler", function(window) window:key("F2") end },
  { "The inspector", function(window) window:key("F2", "F1") end },
  { "A search", searching },
  { "A selected actor", function(window) window:key("Return") end },
  { "Shapes, triggers and states", pressing("Shapes", "Triggers", "States") },
  { "The palette of actors", pressing("Shapes", "Triggers", "States", "Actors") },
  { "A search in it", searching },
  { "The palette of tiles", pressing("Tiles") },
}

--- The mean frame of each step.
local function milliseconds(count)
  local timings, starts = harness.temporary(), {}
  local window <close> = screen.play({ game(count), "--ticks", 1 << 40, "--timings", timings },
    { GALLIUM_NOOP = "1", TROUPE_RENDERER = "opengl" })
  for i, step in ipairs(STEPS) do
    step[2](window)
    starts[i] = tonumber(window.game:ask("world.tick()"))
    window.game:wait_until(("world.tick() > %d"):format(starts[i] + FRAMES), true)
  end
  window.game:stop()
  local frames, means = {}, {}
  for line in io.lines(timings) do frames[#frames + 1] = tonumber(line) end
  for i, start in ipairs(starts) do
    means[i] = 0
    for tick = start + 1, start + FRAMES do means[i] = means[i] + frames[tick] / FRAMES end
  end
  return means
end

local few, many, rows = milliseconds(COUNTS[1]), milliseconds(COUNTS[2]), {}
for i, step in ipairs(STEPS) do
  rows[i] = { step[1], bench.figure(few[i]), bench.figure(many[i]) }
end
bench.table("A tick and its frame with the tools open, in ms, by the number of actors",
  { "Tool", table.unpack(COUNTS) }, rows)
