-- Plays the scene that scripts/chosen.lua names.
local Director = component "Director" {}
local each_tick

function Director.update()
  each_tick = each_tick or require("scenes")[require "chosen"](require "count") or function() end
  each_tick(world.tick())
end

local Bouncer = component "Bouncer" { requires = { "Mover" } }

function Bouncer:on_hit_wall(event) self.actor:get("Mover").vx = event.nx * event.speed end
