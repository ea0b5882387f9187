local play_score = require "art.lib.score"

for name in ("title cove grotto ship admiral ending"):gmatch("%a+") do
  play_score("art/scores", name)
end
