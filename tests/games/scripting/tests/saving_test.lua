local Keeper = component "Keeper" {
  props = { speed = 1, drop = prop.prototype "Coin", words = { "a" } },
  vars = { cleared = 1, enters = 0, runs = 0, rings = 0, reloads = 0 },
}
function Keeper:ring() self.rings = self.rings + 1 end
function Keeper:on_reload() self.reloads = self.reloads + 1 end
Keeper.states = {
  initial = "once",
  once = { run = function(self) self.runs = self.runs + 1 end },
  looping = {
    enter = function(self)
      self.enters = self.enters + 1
      self:every(0.1, "ring")
    end,
    run = function(self)
      self.runs = self.runs + 1
      wait(100)
    end,
    after = { 1, "over" },
  },
  over = {},
}

local function save_and_load(t)
  world.save("slot")
  t:step(7)
  world.load("slot")
  t:step(0)
  return world.first("kept"):get("Keeper")
end

local function keeper()
  local actor = world.spawn("Plain", 0, 0)
  actor:add_tag("kept")
  return actor:add("Keeper")
end

test("a load keeps changed and cleared fields, and leaves a finished run alone", function(t)
  local it = keeper()
  it.speed, it.drop, it.cleared, it.words[2] = 1.0, nil, nil, "b"
  it = save_and_load(t)
  t:equal({ math.type(it.speed), it.words, it.drop, it.cleared }, { "float", { "a", "b" } })
  t:equal({ it.state, it.runs, it.reloads }, { "once", 1, 1 })
end)

test("a load lets a run go on waiting, and keeps the state's timers", function(t)
  keeper():go("looping")
  t:step(30)
  local it = save_and_load(t)
  t:equal({ it.enters, it.runs, it.rings }, { 1, 2, 5 })
  t:equal(t:step_until(function() return it.state == "over" end), 30)
  local rings = it.rings
  t:step(30)
  t:equal(it.rings, rings)
end)

test("a tween goes on from a save", function(t)
  local it = keeper()
  tween.to(it.actor, 1, { x = 60 })
  tween.to(it, 1, { speed = 61 })
  t:step(20)
  it = save_and_load(t)
  t:step(10)
  t:near(it.actor:position(), 30)
  t:near(it.speed, 31)
  tween.cancel(it)
  t:equal({ tween.active(it), tween.active(it.actor) }, { false, true })
end)
