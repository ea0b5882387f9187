local stage = require "tests.stage"

local function watch(wanted)
  local entries, note = stage.log()
  world.data.spy = function(hook, self)
    if wanted:find(hook .. " ", 1, true) then note(self.label .. " " .. hook) end
  end
  return entries
end

test("spawn runs every init, then every post_init, and updates start next tick", function(t)
  local Spawner, make = stage.class()
  function Spawner:update() self.made = self.made or world.spawn("Pair") end
  local seen = watch "init post_init update "
  make()
  t:step()
  t:equal(seen, { "first init", "second init", "first post_init", "second post_init" })
  t:step()
  t:equal({ seen[5], seen[6], seen[7] }, { "first update", "second update" })
end)

test("in a level, every init comes before any post_init", function(t)
  local seen = watch "init post_init "
  t:level [[<Level><Spawn type="Probe"/><Spawn type="Probe"><Probe label="b"/></Spawn></Level>]]
  t:equal(seen, { "probe init", "b init", "probe post_init", "b post_init" })
end)

test("updates go by phase, then by actor", function(t)
  local seen, note = stage.log()
  local makers = {}
  for _, phase in ipairs { "late", "logic", "ai", "input" } do
    local Class, make = stage.class { phase = phase, props = { id = 0 } }
    function Class:update(dt) note(phase .. self.id) t:equal(dt, 1 / 60) end
    makers[#makers + 1] = make
  end
  for id = 1, 2 do
    for _, make in ipairs(makers) do make { id = id } end
  end
  t:step()
  t:equal(table.concat(seen, " "), "input1 input2 ai1 ai2 logic1 logic2 late1 late2")
end)

test("a destroyed actor is readable until the tick ends, and then answers nil", function(t)
  local seen = watch "on_poke on_destroy "
  local actor = world.spawn("Probe", 1, 2)
  local probe, position = actor:get("Probe"), actor:get("Position")
  actor:add_tag("x")
  actor:send("poke")
  actor:destroy()
  actor:destroy()
  actor:send("poke")
  t:equal({ actor:alive(), world.count(), world.tagged("x"), position.x }, { false, 0, {}, 1 })
  t:step()
  t:equal(seen, { "probe on_poke", "probe on_destroy" })
  t:equal(#t:events("destroyed", actor), 1)

  local heir = world.spawn("Probe", 7, 7)
  for _, getter in ipairs { "position", "type", "name", "key", "facing", "components" } do
    t:equal(actor[getter](actor), nil, getter)
  end
  t:equal({ actor:get("Probe"), actor:add("Mover"), actor:nearest("x"), position.x }, {})
  t:equal({ heir:distance_to(actor), (actor:has_tag("x")) }, {})
  actor:set_position(0, 0)
  actor:remove("Probe")
  position.x = 0
  probe:go("asleep")
  probe:after(0, "ring")
  t:step(2)
  t:equal({ heir:position() }, { 7, 7 })
  t:equal(heir:get("Probe").state, "awake")
end)

test("the self of a removed component does not reach its successor", function(t)
  local actor = world.spawn("Probe")
  local old = actor:get("Probe")
  actor:remove("Probe")
  local new = actor:add("Probe")
  old:go("asleep")
  t:step()
  t:equal({ old == new, new.state }, { false, "awake" })
end)

test("add and remove respect what components need", function(t)
  local boar = world.spawn("Boar")
  t:raises("Mover cannot be removed while Boar requires it", function() boar:remove("Mover") end)
  t:raises("Position cannot be removed", function() boar:remove("Position") end)
  t:raises("already has Boar", function() boar:add("Boar") end)
  t:raises("Boar requires Mover", function() world.spawn("Plain"):add("Boar") end)
  boar:remove("Boar")
  boar:remove("Mover")
  t:equal(boar:components(), { "Position", "Health" })
end)

local MISCHIEF = {
  ["destroys itself"] = function(self) self.actor:destroy() end,
  ["destroys everyone"] = function() for _, id in ipairs(world.actors()) do id:destroy() end end,
  ["spawns a crowd"] = function() for _ = 1, 300 do world.spawn("Pair") end end,
  ["removes itself"] = function(self) self.actor:remove("Probe") end,
  ["removes its sibling"] = function(self) self.actor:remove("SecondProbe") end,
  ["replaces itself"] = function(self)
    self.actor:remove("Probe")
    self.actor:add("Probe")
  end,
  ["removes and adds everywhere"] = function()
    for _, id in ipairs(world.with("SecondProbe")) do
      id:remove("SecondProbe")
      id:add("SecondProbe")
      id:remove("Trigger")
    end
  end,
  ["changes level"] = function() world.load_level("levels/cave.xml") end,
}

for _, hook in ipairs {
  "init", "post_init", "enter", "update", "run", "exit", "ring", "on_poke", "on_any_alarm",
  "on_enter", "on_destroy",
} do
  test("anything may be done from " .. hook, function(t)
    for name, mischief in pairs(MISCHIEF) do
      local born, ended, done = {}, {}, false
      world.data.spy = function(called, self)
        assert(not ended[self] or called == "run", called .. " after on_destroy when it " .. name)
        if called == "init" then born[self] = true end
        if called == "on_destroy" then ended[self] = true end
        if called == hook and self.label == "first" and not done then
          done = true
          mischief(self)
        end
      end
      for _ = 1, 3 do
        local actor = world.spawn("Pair")
        actor:add("Trigger")
        actor:send("poke")
        local probe = actor:get("Probe")
        if probe then probe:after(0, "ring") end
      end
      world.spawn("Floater")
      world.emit("alarm")
      t:step(3)
      for _, id in ipairs(world.with("Probe")) do id:get("Probe"):go("asleep") end
      t:step()
      for _ = 1, 2 do
        for _, id in ipairs(world.actors()) do id:destroy() end
        t:step()
      end
      assert(done, name)
      t:equal(world.count(), 0, name)
      for self in pairs(born) do assert(ended[self], "no on_destroy when it " .. name) end
    end
  end)
end
