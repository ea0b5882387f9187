-- Awkward scenes for physics, each at three sizes, on a map of a million cells.
-- Argument: a part of the names of the scenes to run.
local bench = require "bench"
local harness = require "harness"

local wanted = ... or ""
local COUNTS = { 100, 1000, 10000 }
local SCENES = {
  { "idle coins", counts = { 1000, 10000, 100000 }, ticks = 1200 },
  { "resting Movers, solids and bodies" },
  { "walkers with triggers, all in one spot" },
  { "walkers among huge and tiny triggers" },
  { "lifts with riders" },
  { "Movers made and destroyed in a trigger" },
  { "bodies made and destroyed while touching" },
  { "bodies made in one spot", counts = { 20, 200, 2000 } },
  { "100 long rays over solids" },
  { "overlap_circle from each walker" },
  { "100 set_tile among sleeping bodies" },
  { "restless bodies on tiles" },
  { "one path, about this many cells long", counts = { 10, 100, 1000 } },
  { "followers with no way past a door", counts = { 4, 40, 400 }, ticks = 300 },
}

local rows = {}
for _, scene in ipairs(SCENES) do
  if scene[1]:find(wanted, 1, true) then
    local counts = scene.counts or COUNTS
    local row = { scene[1], table.concat(counts, ", ") }
    for _, count in ipairs(counts) do
      local folder = bench.game("physics", count)
      harness.write(folder .. "/scripts/chosen.lua", ("return %q\n"):format(scene[1]))
      row[#row + 1] = bench.figure(bench.play_rounds(folder, scene.ticks or 60).mean_ms)
    end
    rows[#rows + 1] = row
  end
end
bench.table("Physics: mean ms a tick", { "Scene", "Counts", "Small", "Middle", "Large" }, rows)
