std = "lua54"
max_line_length = 100
self = false -- a method need not use it
exclude_files = { "build*", ".tools", ".cache" }

local api = {
  "component", "extend", "prop", "wait", "wait_for", "breakpoint", "tween", "physics", "input",
  "assets", "audio", "camera", "draw", "window", "settings", "mods", "timeline", "tiles", "tr", "locale",
}
read_globals = api
globals = { "world" } -- its fields are assigned: world.paused, world.data.score

files["**/*_test.lua"] = { read_globals = { "test" } }
files["tests/e2e"] = { std = "+busted" }
files["tests/bench/peers"] = { std = "max", globals = { "love", "arg" }, max_line_length = 120 }
-- Definitions declare the globals, and their functions have no bodies.
files["bindings/definitions"] = { allow_defined_top = true, unused_args = false, globals = api, ignore = { "131", "241" } }
