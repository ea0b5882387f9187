-- Whole frames in a window, on each renderer: sprites, text, and actors that are out of view.
local bench = require "bench"
local harness = require "harness"

local SCENES = {
  { game = "sprites", counts = { 300, 3000, 30000 } },
  { game = "text", counts = { 30, 300, 3000 } },
  { game = "offscreen", counts = { 1000, 10000, 100000 } },
}

local display <close> = harness.display()
local rows = {}
for _, scene in ipairs(SCENES) do
  for _, count in ipairs(scene.counts) do
    local folder, row = bench.game(scene.game, count), { scene.game, count }
    for _, renderer in ipairs { "software", "opengl" } do
      local env = { DISPLAY = display.env.DISPLAY, TROUPE_RENDERER = renderer }
      local result = bench.play_rounds(folder, 40, { window = true, env = env })
      row[#row + 1] = bench.figure(result.mean_ms)
    end
    rows[#rows + 1] = row
  end
end
bench.table("Drawing, in ms a frame", { "Scene", "Count", "Software", "OpenGL, emulated" }, rows)
