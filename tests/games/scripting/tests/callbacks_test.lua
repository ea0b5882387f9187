local stage = require "tests.stage"

test("after and every take functions, which get self", function(t)
  local _, make = stage.class {}
  local it, calls = make(), {}
  local function beat(self) calls[#calls + 1] = self == it and world.tick() end
  it:after(2 / 60, function() calls[#calls + 1] = "once" end)
  it:every(9, beat)
  it:every(3 / 60, beat)
  t:equal(it:time_left(beat), 3 / 60)
  t:step(7)
  it:cancel(beat)
  t:step(7)
  t:equal(calls, { "once", 3, 6 })
  t:equal(it:time_left(beat), nil)
end)

test("a state's functions end with it, and cancel with no argument ends all", function(t)
  local Class, make = stage.class {}
  local calls = 0
  local function count() calls = calls + 1 end
  Class.states = { initial = "a", b = {}, a = { enter = function(self) self:every(0, count) end } }
  local it = make()
  it:after(3 / 60, function() return "b" end)
  it:after(1, count)
  t:step(10)
  t:equal({ it.state, it:time_left(count) }, { "b", 50 / 60 })
  local before = calls
  it:cancel()
  t:step(60)
  t:equal(calls, before)
end)
