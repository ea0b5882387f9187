-- Each case has a crowd of `type`, or of Subjects. `setup` runs once for each of them, `each` runs
-- for each in every tick, and `once` in every tick. So a tick always does one thing per actor.
-- A case with `devices` has a window and sound, on SDL's dummy drivers.
-- `most` is the count to use in place of any that is past one of the engine's limits.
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
  { "add_tag, first, remove_tag", each = function(id)
    id:add_tag("lit")
    world.first("lit")
    id:remove_tag("lit")
  end },
  { "update, through extends and extend", type = "Heir" },
  { "os.time, os.date", each = function() os.date("%H:%M", os.time()) end },
  { "camera.to_screen", each = function(_, _, i) camera.to_screen(i, i) end },
  { "tr", each = function(_, self) tr("Hello, {name}", self) end },
  { "mods.loaded, mods.setting", each = function()
    return mods.loaded("extra") and mods.setting("fury", "extra")
  end },
  { "input.down, input.axis", each = function()
    return input.down("jump"), input.axis("left", "right")
  end },
  { "input.bindings, input.label", each = function() input.label(input.bindings("jump")[1]) end },
  { "input.rebind", devices = true, most = 2000, each = function(_, _, i)
    input.rebind("jump", i % 2 == 0 and "key:J" or "key:K")
  end },
  { "settings.get", devices = true, most = 10000,
    setup = function(_, self) settings.set(self.name, 1) end,
    each = function(_, self) settings.get(self.name) end },
  { "settings.set", devices = true, most = 10000,
    each = function(_, self) settings.set(self.name, world.tick()) end },
  { "audio.play", devices = true, each = function(id) audio.play("coin", { at = id }) end },
  { "audio.play, a loop", devices = true, most = 1000,
    setup = function(id) audio.play("coin", { at = id, loop = true }) end },
  { "audio.adjust", devices = true, most = 1000,
    setup = function(_, self) self.sound = audio.play("coin", { loop = true }) end,
    each = function(_, self) audio.adjust(self.sound, { pitch = 1 + world.tick() % 2 }) end },
  { "audio.play, audio.stop", devices = true,
    each = function() audio.stop(audio.play("coin")) end },
  { "audio.mix, audio.set_volume", devices = true, each = function(_, _, i)
    audio.mix("sound", i % 2, 1)
    audio.set_volume("music", i % 2)
  end },
}
