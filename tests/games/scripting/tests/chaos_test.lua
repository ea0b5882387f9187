-- Every hook does something at random to a random actor. The game must report nothing, keep its
-- books straight, and come out the same each time.
local NAMES = { "ChaosA", "ChaosB" }
local STATES = { "a", "b", "c" }

local function pick(list) return list[math.random(math.max(#list, 1))] end

local DEEDS = {
  function(id) id:destroy() end,
  function(id) id:remove(pick(NAMES)) end,
  function(id) id:send("poke", { from = id }) end,
  function(id) id:set_position(math.random(99), math.random(99)) end,
  function(id) tween.to(id, 0.1, { x = 5 }, { event = "poke" }) end,
  function(id) if id:has_tag("ui") then id:remove_tag("ui") else id:add_tag("ui") end end,
  function(id) if id:has("Trigger") then id:remove("Trigger") else id:add("Trigger") end end,
  function(id, _, name) if not id:has(name) then id:add(name) end end,
  function(_, _, name) if world.count() < 30 then world.spawn("Floater"):add(name) end end,
  function(_, other) other:go(pick(STATES)) end,
  function(_, other) other:after(math.random() / 10, "ring") end,
  function(_, other) other:every(0.05, "ring") end,
  function(_, other) other:cancel() end,
  function(_, other, _, self) self.friend, self.place = other, other.actor:get("Position") end,
  function() world.emit("alarm") end,
}

local function act(self)
  local data = world.data
  if data.energy <= 0 then return end
  data.energy = data.energy - 1
  data.trail = (data.trail * 31 + #tostring(self) + world.count()) % 1000003
  for _ = 1, 2 do
    local id, name = pick(world.actors()) or self.actor, pick(NAMES)
    if math.random(3) == 1 then id = self.actor end
    pick(DEEDS)(id, id:get(name) or self.friend or self, name, self)
  end
  return math.random(4) == 1 and pick(STATES)
end

local function run(self)
  while true do
    act(self)
    if math.random(2) == 1 then wait() else wait_for("poke", 0.1) end
  end
end

for _, name in ipairs(NAMES) do
  local Class = component(name) {}
  for hook in ("post_init update ring on_poke on_enter on_exit on_any_alarm"):gmatch("%S+") do
    Class[hook] = act
  end
  function Class:init()
    world.data.live = world.data.live + 1
    act(self)
  end
  function Class:on_destroy()
    world.data.live = world.data.live - 1
    act(self)
  end
  Class.states = {
    initial = "a",
    a = { enter = act, exit = act, update = act, after = { 0.1, "b" } },
    b = { run = run, on_poke = act, exit = act },
    c = { enter = act, run = run, on_any_alarm = act },
  }
end

local function play(t, ticks)
  for _ = 1, ticks do
    world.data.energy = math.random(30)
    world.paused = math.random(10) == 1
    world.spawn("Floater"):add(pick(NAMES))
    t:step()
    t:equal(world.data.live, #world.with("ChaosA") + #world.with("ChaosB"))
  end
  return world.data.trail
end

for seed = 1, 8 do
  test("chaos from seed " .. seed, function(t)
    math.randomseed(seed)
    world.data = { energy = 0, trail = 0, live = 0 }
    play(t, 100)
    world.data.energy = 0
    world.save("chaos")
    t:step(0)
    local futures = {}
    for i = 1, 2 do
      world.load("chaos")
      t:step(0)
      futures[i] = play(t, 60)
    end
    t:equal(futures[2], futures[1])
  end)
end
