local stage = require "tests.stage"

test("an error pauses that instance alone", function(t)
  local Class, make = stage.class { props = { bad = false }, vars = { calls = 0 } }
  function Class:count() self.calls = self.calls + 1 end
  Class.on_poke = Class.count
  function Class:update()
    self:count()
    if self.bad then error("broken") end
  end
  local bad, good = make { bad = true }, make()
  t:expect_error("faults_test.lua:9: error: broken")
  bad:after(0.05, "count")
  t:step()
  bad.actor:send("poke")
  t:step(9)
  t:equal({ bad.calls, good.calls, bad.actor:alive() }, { 1, 10, true })
end)

test("an error in init stays out of the spawner, and stops post_init", function(t)
  local Class, make = stage.class()
  function Class.init() error { message = "no start" } end
  function Class:post_init() self.reached = true end
  t:expect_error("no start")
  t:equal(make().reached, nil)
end)

local BAD_STATES = {
  ["has no state 'b'"] = { update = function() return "b" end },
  ["has no state 'c'"] = { run = function() wait() return "c" end },
  ["late mistake"] = { run = function() wait() error("late mistake") end },
  ["only in a state's run"] = { enter = function() wait(1) end },
  ["works only in"] = { run = function() coroutine.wrap(wait)(1) end },
  ["in a state's run; elsewhere"] = { run = function() table.sort({ 1, 2 }, wait) end },
  ["stack overflow"] = { enter = function() local function f() return 1 + f() end f() end },
  ["self.state is for reading"] = { update = function(self) self.state = "b" end },
  ["not in a hook"] = { enter = function() component "Late" {} end },
}
for message, state in pairs(BAD_STATES) do
  test("a state faults with: " .. message, function(t)
    local Class, make = stage.class()
    Class.states = { initial = "a", a = state }
    t:expect_error(message)
    local it = make()
    t:step(3)
    t:equal(it.state, "a")
  end)
end

local BAD_CLASSES = {
  ["'initial' in"] = { states = { a = {} } },
  ["has no state 'idel' (did you mean 'idle'?)"] = { states = { initial = "idel", idle = {} } },
  ["'entre' (did you mean 'enter'?)"] = { states = { initial = "a", a = { entre = print } } },
  ["must be { delay"] = { states = { initial = "a", a = { after = 1 } } },
  ["no property 'tim'"] = { states = { initial = "a", a = { after = { "tim", "b" } }, b = {} } },
  ["'update' in"] = { update = 5 },
  ["hides the method"] = { speed = print },
}
for message, fields in pairs(BAD_CLASSES) do
  test("a class is refused with: " .. message, function(t)
    local Class, make = stage.class { props = { speed = 1 } }
    for key, value in pairs(fields) do Class[key] = value end
    t:expect_error(message)
    t:raises("has a mistake", make)
  end)
end

test("states that never rest are a runaway, alone or in pairs", function(t)
  local Class, make = stage.class()
  local function going(state)
    return { enter = function(self) self.partner:go(state(self.partner)) end }
  end
  local function other_state(self) return self.state == "a" and "b" or "a" end
  Class.states = { initial = "rest", rest = {}, a = going(other_state), b = going(other_state) }
  local alone, one, two = make(), make(), make()
  alone.partner, one.partner, two.partner = alone, two, one
  t:expect_error("runaway states")
  alone:go("a")
  one:go("a")
  t:step()
  t:equal(world.tick(), 1)
end)

test("events that never end are a runaway", function(t)
  local Class, make = stage.class()
  function Class:on_echo() self.actor:send("echo") end
  t:expect_error("runaway events: 'echo'")
  make().actor:send("echo")
  t:step()
end)

for _, hook in ipairs { "init", "on_destroy" } do
  test("spawning for ever from " .. hook .. " is a runaway", function(t)
    world.data.spy = function(called) if called == hook then world.spawn("Probe"):destroy() end end
    t:expect_error("runaway spawns")
    world.spawn("Probe"):destroy()
    t:step()
    t:equal(world.count(), 0)
  end)
end

local FORBIDDEN = {
  ["world.spawn"] = function() world.spawn("Coin") end,
  ["destroy"] = function(self) self.actor:destroy() end,
  ["send"] = function(self) self.actor:send("poke") end,
  ["setting Position.x"] = function(self) self.actor:get("Position").x = 5 end,
  ["setting world.paused"] = function() world.paused = true end,
  ["after"] = function(self) self:after(0, "update") end,
}
for message, draw in pairs(FORBIDDEN) do
  test("a draw hook is stopped at: " .. message, function(t)
    local draws = 0
    local Class, make = stage.class { vars = { updates = 0 } }
    function Class:update() self.updates = self.updates + 1 end
    function Class:draw_ui()
      draws = draws + 1
      draw(self)
    end
    local it = make(nil, "Probe")
    t:expect_error(message)
    for _ = 1, 2 do
      t:step()
      t:draw()
    end
    t:equal({ draws, it.updates }, { 1, 2 })
    t:equal({ world.count(), world.paused, (it.actor:position()) }, { 1, false, 3 })
  end)
end

test("a draw hook may keep a cache", function(t)
  local cache, measured = {}, 0
  local Class, make = stage.class {}
  function Class:draw_ui()
    if not cache[self] then cache[self], measured = 40, measured + 1 end
    self.frames = (self.frames or 0) + 1
  end
  local it = make()
  t:step()
  t:draw()
  t:draw()
  t:equal({ cache[it], measured, it.frames }, { 40, 1, 2 })
end)

test("drawing does not use up the game's random numbers", function(t)
  local Class, make = stage.class { vars = { odd = 0 / 0 } }
  function Class.draw() math.random() end
  make()
  math.randomseed(5)
  local expected = math.random()
  math.randomseed(5)
  t:draw()
  t:equal(math.random(), expected)
end)

test("timers that multiply stop at their own component's limit", function(t)
  local Class, make = stage.class()
  function Class:split()
    self:after(0, "split")
    self:after(0, "split")
  end
  function Class:ring() self.rang = true end
  t:expect_error("too many timers")
  make():split()
  t:step(18)
  local other = make()
  other:after(0, "ring")
  t:step()
  assert(other.rang)
end)
