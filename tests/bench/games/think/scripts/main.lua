local count = require "count"

local actors = {}
for i = 1, count do actors[i] = world.spawn("Follower", i * 37 % 1000, i * 91 % 1000) end
for i = 1, count do actors[i]:get("Follow").target = actors[i == 1 and count or i - 1] end
