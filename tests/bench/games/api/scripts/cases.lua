-- Each case has a crowd of `type`, or of Subjects. `setup` runs once for each of them, `each` runs
-- for each in every tick, and `once` in every tick. So a tick always does one thing per actor.
local function go(state)
  return function(_, self) self:go(state) end
end

local first
return {
  { "nothing (the loop itself)", each = function() end },
  { "update", type = "Updater" },
  { "position", each = function(id) id:position() end },
  { "set_position", each = function(id, _, i) id:set_position(i, world.tick()) end },
  { "get, Lua", each = function(id) id:get("Subject") end },
  { "get, C", each = function(id) id:get("Render") end },
  { "field read", each = function(_, self) return self.place.angle end },
  { "field write", each = function(_, self, i) self.place.angle = i end },
  { "has_tag", each = function(id) id:has_tag("subject") end },
  { "add_tag, remove_tag", each = function(id) id:add_tag("lit") id:remove_tag("lit") end },
  { "nearest", each = function(id) id:nearest("subject") end },
  { "world.find", each = function(_, self) world.find(self.name) end },
  { "first, count", each = function() world.first("subject") world.count("subject") end },
  { "world.tagged", once = function() world.tagged("subject") end },
  { "world.with", once = function() world.with("Subject") end },
  { "world.actors", once = function() world.actors() end },
  { "world.data", each = function() return world.data.score end },
  { "spawn, destroy", each = function() world.spawn("Subject", 0, 0):destroy() end },
  { "the same, with overrides", each = function()
    world.spawn("Subject", 0, 0, { Subject = { speed = 2 } }):destroy()
  end },
  { "spawn, count, destroy", each = function()
    local id = world.spawn("Subject", 0, 0)
    world.count("subject")
    id:destroy()
  end },
  { "add, remove", each = function(id) id:add("Extra") id:remove("Extra") end },
  { "send", each = function(id) id:send("poke") end },
  { "send, with a payload", each = function(id, _, i) id:send("poke", { amount = i }) end },
  { "emit, per listener", type = "Listener", once = function() world.emit("alarm") end },
  { "after", each = function(_, self) self:after(0.5, "ring") end },
  { "after, all on one component", each = function(_, self)
    first = first or self
    first:after(0.05, "ring")
  end },
  { "every", setup = function(_, self) self:every(0, "ring") end },
  { "after, cancel", each = function(_, self) self:after(1, "ring") self:cancel("ring") end },
  { "go", each = function(_, self) self:go(self.state == "idle" and "busy" or "idle") end },
  { "go, into a run", each = function(_, self)
    self:go(self.state == "waiting" and "listening" or "waiting")
  end },
  { "wait", setup = go "waiting" },
  { "wait_for", setup = go "listening", each = function(id) id:send("poke") end },
  { "tween, a step", setup = function(id) tween.to(id, 1000, { x = 0 }) end },
  { "tween.to", each = function(id) tween.to(id, 1, { x = 0 }) end },
}
