local harness = require "harness"

return function()
  return { ["assets/tree.png"] = harness.read("tests/bench/games/sprites/assets/gradient.png") }
end
