local stage = require "tests.stage"

test("an event reaches its actor's components, then those that listen on any", function(t)
  local seen, note = stage.log()
  local Class, make = stage.class { props = { id = "" } }
  function Class:on_hit(event) note(self.id .. " hit " .. event.amount) end
  function Class:on_event(name)
    if name ~= "component_added" then note(self.id .. " heard " .. name) end
  end
  function Class:on_any_hit(_, actor)
    note(self.id .. " saw " .. tostring(actor and actor:type()))
  end
  make { id = "a" }
  make { id = "b" }.actor:send("hit", { amount = 1 })
  world.emit("hit")
  t:equal(seen, {})
  t:step(0)
  t:equal(seen,
    { "b hit 1", "b heard hit", "a saw Plain", "b saw Plain", "a saw nil", "b saw nil" })
end)

test("the payload is copied shallowly at the send, and handlers share the copy", function(t)
  local got = {}
  world.data.spy = function(hook, self, event)
    if hook == "on_poke" then got[self.label] = event end
  end
  local payload = { amount = 1, inner = {} }
  local actor = world.spawn("Pair")
  actor:send("poke", payload)
  payload.amount = 2
  t:step(0)
  t:equal(got.first.amount, 1)
  assert(got.first.inner == payload.inner and got.first == got.second)
  actor:send("poke")
  t:step(0)
  t:equal(got.first, {})
end)

test("a payload that nobody hears leaves no trace in later ones, which stay as sent", function(t)
  local kept = {}
  world.data.spy = function(hook, self, event)
    if hook == "on_poke" and self.label == "first" then kept[#kept + 1] = event end
  end
  local listener, deaf = world.spawn("Pair"), world.spawn("Plain")
  local expected, by_age = {}, {}
  for round = 1, 50 do
    deaf:send("poke", { secret = { round }, other = round })
    t:step(0)
    collectgarbage(round % 2 == 0 and "collect" or "count")
    by_age[{}] = 2 * round - 1
    listener:send("poke", { round = round, inner = { round } })
    t:step(0)
    by_age[kept[round]] = 2 * round
    expected[round] = { round = round, inner = { round } }
  end
  t:equal(kept, expected)
  local count = 0
  for _, age in pairs(by_age) do
    count = count + 1
    t:equal(age, count)
  end
end)

test("a payload of any shape arrives whole, and its copy can grow", function(t)
  local got
  world.data.spy = function(hook, _, event)
    if hook == "on_poke" then got = event end
  end
  local actor = world.spawn("Pair")
  for size = 0, 40 do
    local payload, expected = { removed = true }, {}
    for i = 1, size do
      payload[i], payload["key" .. i], expected[i], expected["key" .. i] = i, -i, i, -i
    end
    payload.removed = nil
    actor:send("poke", payload)
    collectgarbage()
    t:step(0)
    t:equal(got, payload)
    for i = 1, 20 do got["more" .. i], expected["more" .. i] = i, i end
    t:equal(got, expected)
    t:equal(payload.more1, nil)
  end
end)

test("events sent in a drain join it, in order", function(t)
  local seen, note = stage.log()
  local Class, make = stage.class()
  function Class:on_count(event)
    note(event.n)
    if event.n < 10 then self.actor:send("count", { n = event.n * 10 }) end
  end
  local actor = make().actor
  actor:send("count", { n = 1 })
  actor:send("count", { n = 2 })
  t:step(0)
  t:equal(seen, { 1, 2, 10, 20 })
end)

test("the engine's events carry their facts", function(t)
  t:level [[<Level><Actor type="Zone" name="zone"><Trigger/></Actor></Level>]]
  local visitor = world.spawn("Floater")
  t:step()
  local event = t:events("enter")[1]
  t:equal({ event.target, event.other, event.tick }, { world.find("zone"), visitor, 1 })
end)

test("an event cannot be named like a hook", function(t)
  for _, name in ipairs { "destroy", "reload", "changed", "event", "any_hit" } do
    t:raises("an event cannot be called", function() world.emit(name) end)
  end
  t:raises("table expected", function() world.emit("hit", 5) end)
end)

test("an actor hears that it has gained a component", function(t)
  local actor = world.spawn("Plain")
  t:step()
  t:equal(#t:events("component_added", actor), 0)
  actor:add("Render")
  t:step()
  t:equal(#t:events("component_added", actor), 1)
end)

test("among many events, each reaches just the handlers that are for it", function(t)
  local EVENTS = 200
  local seen, note = stage.log()
  local Class, make = stage.class()
  Class.states = { initial = "listening", listening = {} }
  Class["on_event_" .. EVENTS] = function() note("own") end
  Class.states.listening.on_event_1 = function() note("state") end
  local Waiter, _, waiter = stage.class()
  Waiter.states = { initial = "waiting", waiting = {} }
  function Waiter.states.waiting.run()
    wait_for("event_77")
    note("awaited")
  end
  local actor = make().actor
  actor:add(waiter)
  for index = 1, EVENTS do actor:send("event_" .. index) end
  t:step(0)
  t:equal(seen, { "state", "awaited", "own" })
end)
