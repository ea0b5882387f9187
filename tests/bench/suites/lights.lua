-- Whole frames of a scrolling 1280x720 view, among lights that all cast shadows.
local bench = require "bench"
local harness = require "harness"

local SCENES = { { 30 }, { 300 }, { 30000 }, { 30, moves = true }, { 300, moves = true } }
local RENDERERS = {
  { TROUPE_RENDERER = "software" },
  { TROUPE_RENDERER = "opengl" },
  { TROUPE_RENDERER = "opengl", GALLIUM_NOOP = "1" }, -- all but the work of a graphics card
}

local display <close> = harness.display()
local rows = {}
for _, scene in ipairs(SCENES) do
  local folder, row = bench.game("lights", scene[1]), { scene[1], scene.moves and "all" or "none" }
  if scene.moves then
    harness.edit(folder .. "/actors/cast.xml", "<Pan/>", '<Pan moves_lights="true"/>')
  end
  for _, env in ipairs(RENDERERS) do
    env.DISPLAY = display.env.DISPLAY
    local result = bench.play_rounds(folder, 60, { window = true, env = env })
    row[#row + 1] = bench.figure(result.mean_ms)
  end
  rows[#rows + 1] = row
end
bench.table("Lights, in ms a frame",
  { "In the level", "Moving", "Software", "OpenGL, emulated", "OpenGL, without drawing" }, rows)
