local stage = require "tests.stage"

local function noting(note, text, result)
  return function()
    note(text)
    return result
  end
end

test("a change waits for the call to end, and the last request wins", function(t)
  local seen, note = stage.log()
  local Class, make = stage.class()
  Class.states = {
    initial = "a",
    a = { exit = noting(note, "exit a") },
    b = { enter = noting(note, "enter b") },
    c = { enter = noting(note, "enter c") },
  }
  function Class:on_poke()
    self:go("b")
    self:go("c")
    world.spawn("Probe")
    note("still " .. self.state)
  end
  function Class:on_stay()
    self:go("b")
    self:go(self.state)
  end
  local it = make()
  it.actor:send("poke")
  it.actor:send("stay")
  t:step()
  t:equal(seen, { "still a", "exit a", "enter c" })
end)

test("go before post_init has returned replaces the initial state", function(t)
  local Class, make = stage.class()
  Class.states = { initial = "a", a = { enter = error }, b = {} }
  function Class:init() self:go("b") end
  t:equal(make().state, "b")
end)

test("a class inherits from a base, and its own handlers may return a state", function(t)
  local Root = { states = { initial = "a", a = {}, b = {} }, ring = function() return "b" end }
  local Base = setmetatable({ on_poke = error }, { __index = Root })
  function Base:init() self:after(0.1, "ring") end
  local Class, make = stage.class()
  setmetatable(Class, { __index = Base })
  function Class.on_poke() return "not a state" end
  local it = make()
  it.actor:send("poke")
  t:equal(t:step_until(function() return it.state == "b" end), 6)
end)

test("a state that is left as it is entered starts no run", function(t)
  local Class, make = stage.class()
  Class.states = {
    initial = "a",
    a = { enter = function(self) self:go("b") end, run = error },
    b = { enter = function() return "c" end, run = error },
    c = { enter = function() return false end },
  }
  t:equal(make().state, "c")
end)

test("another instance changes state when the caller returns", function(t)
  local Class, make = stage.class()
  Class.states = { initial = "a", a = {}, b = {} }
  local one, two = make(), make()
  function one.check() t:equal(two.state, "a") end
  world.data.spy = function(hook)
    if hook ~= "on_poke" then return end
    two:go("b")
    one.check()
  end
  world.spawn("Probe"):send("poke")
  t:step(0)
  t:equal({ one.state, two.state }, { "a", "b" })
end)

test("a state's functions run before the component's own", function(t)
  local seen, note = stage.log()
  local Class, make = stage.class()
  Class.states = { initial = "a", b = {}, a = {
    update = noting(note, "state update"),
    on_any_poke = noting(note, "state any", "b"),
    on_poke = noting(note, "state poke"),
  } }
  Class.update, Class.on_poke = noting(note, "update"), noting(note, "poke")
  local it = make()
  t:step()
  it.actor:send("poke")
  t:step()
  t:equal(seen, { "state update", "update", "state poke", "poke", "state any", "update" })
end)

test("waits count ticks, follow properties and return the event or nil", function(t)
  local seen, note = stage.log()
  local Class, make = stage.class { props = { pause = 0.5 } }
  Class.states = { initial = "a", a = { run = function()
    wait()
    note(world.tick())
    coroutine.yield()
    note(world.tick())
    assert(pcall(wait, "pause"))
    note(world.tick())
    note(wait_for("poke", 0.1) == nil and world.tick())
    note(wait_for("poke", 0.1).amount)
    note(wait_for("poke").amount)
  end } }
  local it = make()
  t:step(39)
  it.actor:send("poke", { amount = 7 })
  t:step(100)
  it.actor:send("poke", { amount = 8 })
  t:step(0)
  t:equal(seen, { 1, 2, 32, 38, 7, 8 })
end)

test("the event that leads to a wait does not end it", function(t)
  local Class, make = stage.class()
  Class.states = {
    initial = "a",
    a = { on_poke = function() return "b" end, run = function() wait_for("poke") end },
    b = { run = function() wait_for("poke") return "c" end },
    c = {},
  }
  local it = make()
  it.actor:send("poke")
  t:step()
  t:equal(it.state, "b")
  it.actor:send("poke")
  t:step()
  t:equal(it.state, "c")
end)

test("leaving a state, or dying, ends its run and closes its variables", function(t)
  local seen, note = stage.log()
  local Class, make = stage.class()
  Class.states = { initial = "a", b = {}, a = { exit = noting(note, "exit"), run = function()
    local _ <close> = setmetatable({}, { __close = noting(note, "closed") })
    wait(0.1)
    note("woke")
  end } }
  make():go("b")
  make().actor:destroy()
  t:step(20)
  t:equal(seen, { "closed", "exit", "closed" })
end)

test("timers fire on time, and every replaces itself", function(t)
  local seen, note = stage.log()
  local Class, make = stage.class { props = { beat = 0.1 } }
  function Class.once() note("once " .. world.tick()) end
  function Class.again() note(world.tick()) end
  local it = make()
  it:after(0, "once")
  it:after(0.05, "once")
  it:every(1 / 60, "again")
  it:every("beat", "again")
  t:near(it:time_left("again"), 0.1)
  t:step(13)
  it:cancel("again")
  t:equal(it:time_left("again"), nil)
  t:step(20)
  t:equal(seen, { "once 1", "once 3", 6, 12 })
end)

test("timers that are due together may cancel each other", function(t)
  local seen, note = stage.log()
  local Class, make = stage.class()
  function Class:first() note("first") self:cancel("second") self.other.actor:destroy() end
  function Class:second() note("second") self:cancel("first") end
  local it = make()
  it.other = make()
  it:after(0.1, "first")
  it:after(0.1, "second")
  it.other:after(0.1, "second")
  t:step(20)
  t:equal(seen, { "first" })
end)

test("only the timers that a state's functions start end with it", function(t)
  local seen, note = stage.log()
  local Class, make = stage.class()
  for _, name in ipairs { "by_enter", "by_init", "by_exit", "by_handler" } do
    Class[name] = noting(note, name)
  end
  function Class:init() self:after(1, "by_init") end
  function Class:on_poke() self:after(1, "by_handler") end
  Class.states = { initial = "a", b = {}, a = {
    enter = function(self) self:after(1, "by_enter") end,
    exit = function(self) self:after(1, "by_exit") end,
    after = { 0.5, "b" },
  } }
  make().actor:send("poke")
  t:step(120)
  t:equal(seen, { "by_init", "by_handler", "by_exit" })
end)

test("cancel without a method leaves a state's after and its wait", function(t)
  local Class, make = stage.class()
  Class.ring = error
  Class.states = {
    initial = "a",
    a = { after = { 0.1, "b" } },
    b = { run = function() wait(0.1) return "c" end },
    c = {},
  }
  local it = make()
  for _ = 1, 12 do
    it:after(0, "ring")
    it:cancel()
    t:step()
  end
  t:equal(it.state, "c")
end)

test("while the world is paused only ui actors go on", function(t)
  local Class, make = stage.class { vars = { updates = 0, rings = 0 } }
  function Class:update() self.updates = self.updates + 1 end
  function Class:ring() self.rings = self.rings + 1 end
  function Class:init() self:every(0, "ring") end
  local plain, menu = make(), make()
  menu.actor:add_tag("ui")
  world.paused = true
  t:step(5)
  t:equal({ plain.updates, plain.rings, menu.updates, menu.rings }, { 0, 0, 5, 5 })
  t:equal({ world.tick(), world.time() }, { 5, 0 })
end)

test("mistakes with states and timers are loud", function(t)
  local boar = world.spawn("Boar"):get("Boar")
  t:raises("Boar has no state 'chrage' (did you mean 'charge'?)", function() boar:go("chrage") end)
  t:raises("'on_hurtt' (did you mean 'on_hurt'?)", function() boar:after(1, "on_hurtt") end)
  t:raises("name or function expected", function() boar:after(1, {}) end)
  t:raises("did you mean 'stun_time'", function() boar:after("stun_tim", "on_hurt") end)
  t:raises("is not a number", function() boar:after("drop", "on_hurt") end)
  t:raises("cannot be NaN", function() boar:every(0 / 0, "on_hurt") end)
  t:raises("must be from 0", function() boar:after(-1, "on_hurt") end)
  t:raises("passes no arguments", function() boar:after(1, "on_hurt", 5) end)
  t:raises("with a colon", function() boar.go("graze") end)
  t:raises("only in a state's run", function() wait(1) end)
  boar.actor = 5
  t:raises("self.actor has been overwritten", function() boar:go("graze") end)
end)

test("removing a component calls its state's exit, once, before on_destroy", function(t)
  local log, note = stage.log()
  local Class, make, name = stage.class()
  local function exit(self)
    note("exit")
    self.actor:remove(name)
  end
  Class.states = { initial = "busy", busy = { exit = exit }, idle = {} }
  function Class.on_destroy() note("destroy") end
  make().actor:remove(name)
  make():go("idle")
  t:step()
  make().actor:destroy()
  t:step()
  t:equal(log, { "exit", "destroy", "exit", "destroy", "destroy" })
end)
