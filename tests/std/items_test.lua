local stage = require "tests.std.stage"

local function spawned(type)
  local count = 0
  for _, actor in ipairs(world.actors()) do
    if actor:type() == type then count = count + 1 end
  end
  return count
end

test("Pickup gives its score once, and only to a player", function(t)
  local cast = stage.enter(t, {
    stage.player(100, "<Controller/>"),
    stage.walker("rat", 200),
    stage.actor("coin", 200, 300, '<TriggerComponent/><PickupComponent scoreValue="100"/>'),
  })
  t:step(5)
  assert(cast.coin:alive())
  t:hold("right")
  t:step(60)
  assert(not cast.coin:alive())
  t:equal({ world.data.score, t:events("collected")[1].by }, { 100, cast.player })
end)

test("Pickup gives health, lives, keys and power-ups", function(t)
  local cast = stage.enter(t, {
    stage.player(100, "<Health/><Lives/><PowerUps/>"),
    stage.actor("all", 100, 300, '<Trigger/><Pickup health="1" lives="1" key="gold" powerUp="x"/>'),
  })
  cast.player:send("damage", { amount = 2 })
  t:step(2)
  t:equal({ stage.health(cast.player), world.data.lives, world.data.keys }, { 2, 4, { gold = 1 } })
  t:equal(t:events("power_up_started")[1].name, "x")
end)

test("Pickup counts collectables, which can be spent and which a new game forgets", function(t)
  local inventory = require "std.lib.inventory"
  local shell = '<Trigger/><Pickup collectable="shells"/>'
  stage.enter(t, {
    stage.player(100, "<Health/>"),
    stage.actor("first", 100, 300, shell),
    stage.actor("second", 100, 300, shell),
  })
  t:step(2)
  t:equal(world.data.collectables, { shells = 2 })
  inventory.collect("shells", -1)
  t:equal(inventory.collected("shells"), 1)
  inventory.reset()
  t:equal(inventory.collected("shells"), 0)
end)

test("Loot drops its items and rolls its chances", function(t)
  local chest = stage.enter(t, {
    stage.actor("chest", 300, 100, [[<Loot on="open" items="Shot">
      <Drop type="ParticleCloud" count="2" chance="0.25"/><Drop type="Shot" chance="0"/></Loot>]]),
  }).chest
  for _ = 1, 400 do
    chest:send("open")
  end
  t:step(0)
  t:equal(spawned("Shot"), 400)
  t:near(spawned("ParticleCloud"), 200, 50)
end)

test("Loot lays what cannot leap side by side", function(t)
  local loot = '<Loot items="ParticleCloud ParticleCloud ParticleCloud"/>'
  stage.enter(t, { stage.actor("chest", 300, 100, loot) }).chest:send("died")
  t:step(0)
  local xs = {}
  for _, actor in ipairs(world.actors()) do
    if actor:type() == "ParticleCloud" then xs[#xs + 1] = stage.x(actor) end
  end
  t:equal(xs, { 300, 292, 308 })
end)

test("an actor is hittable until its last breakable component is removed", function(t)
  local it = stage.enter(t, { stage.actor("it", 300, 100, "<Destructible/><PowderKeg/>") }).it
  it:remove("PowderKeg")
  assert(it:has_tag("hittable"))
  it:remove("Destructible")
  assert(not it:has_tag("hittable"))
end)

test("Loot picks by weight", function(t)
  local chest = stage.enter(t, {
    stage.actor("chest", 300, 100, [[<Loot pick="400">
      <Drop type="Shot" weight="3"/><Drop type="ParticleCloud"/></Loot>]]),
  }).chest
  chest:send("died")
  t:step(0)
  t:near(spawned("Shot"), 300, 30)
  t:equal(spawned("Shot") + spawned("ParticleCloud"), 400)
end)

test("Bounce hops and comes to rest", function(t)
  local gem = stage.enter(t, { stage.actor("gem", 100, 100, '<Mover vx="-200"/><Bounce/>') }).gem
  t:step(200)
  assert(stage.count(t, "bounced") >= 2 and stage.x(gem) > 60)
  t:equal({ gem:get("Mover").vx, gem:get("Mover").on_ground }, { 0, true })
end)

test("Destructible breaks after its hits, and leaves debris and loot", function(t)
  local components = '<Destructible hits="2" debris="ParticleCloud"/><Loot items="Shot"/>'
  local crate = stage.enter(t, { stage.actor("crate", 300, 200, components) }).crate
  for _ = 1, 3 do
    crate:send("damage")
  end
  t:step()
  t:equal({ stage.count(t, "cracked"), stage.count(t, "died") }, { 1, 1 })
  t:equal({ crate:alive(), spawned("ParticleCloud"), spawned("Shot") }, { false, 1, 1 })
end)

test("Destructible and PowderKeg wait for a Health to die", function(t)
  for index, component in ipairs { "<Destructible/>", "<PowderKeg/>" } do
    local it = stage.enter(t, { stage.walker("it", 300, '<Health max="2"/>' .. component) }).it
    it:send("damage")
    t:step(30)
    assert(it:alive())
    it:send("damage")
    t:step(30)
    t:equal({ it:alive(), stage.count(t, "died") }, { false, index })
  end
  t:equal(stage.count(t, "exploded"), 1)
end)

test("A keg rides its path, explodes when shot, sets off its neighbours and drops loot", function(t)
  local cast = stage.enter(t, {
    stage.player(100, '<Ranged action="attack"/>'),
    stage.actor("keg", 400, 200, [[<PowderKeg/><Kinematic path="0,100" mode="once" speed="100"/>
      <Loot items="ParticleCloud"/>]]),
    stage.walker("second", 460, "<PowderKeg/>"),
    stage.walker("third", 520, "<PowderKeg/>"),
    stage.walker("rat", 560, "<Health/>"),
    stage.walker("far", 700, "<PowderKeg/>"),
  })
  t:step(70)
  t:near(stage.y(cast.keg), 300)
  t:press("attack")
  t:step(120)
  local blasts = t:events("exploded")
  t:equal({ blasts[1].target, blasts[2].target, #blasts }, { cast.keg, cast.second, 3 })
  t:equal({ cast.rat:alive(), cast.far:alive(), spawned("ParticleCloud") }, { false, true, 1 })
  t:equal(t:events("died", cast.rat)[1].source, cast.player)
end)

test("A heap of kegs goes up with one blow for each", function(t)
  local scene = {}
  for index = 1, 200 do
    scene[index] = stage.actor("keg" .. index, 300 + index % 10, 200, "<PowderKeg/>")
  end
  stage.enter(t, scene).keg1:send("damage")
  t:step(30)
  t:equal({ stage.count(t, "exploded"), stage.count(t, "damage"), world.count() }, { 200, 200, 0 })
end)

test("PowderKeg can start lit, and throws rigid bodies", function(t)
  local cast = stage.enter(t, {
    stage.walker("keg", 300, '<PowderKeg lit="true" fuse="0.5"/>'),
    stage.actor("box", 340, 310, '<Physics width="20" height="20"/>'),
  })
  t:near(stage.await(t, "exploded"), 30, 1)
  t:step(20)
  assert(stage.x(cast.box) > 360)
end)

test("a Pickup that waits is left for when the player is hurt", function(t)
  local cast = stage.enter(t, {
    stage.player(100, "<Health/>"),
    stage.actor("heart", 100, 306, '<Trigger/><Pickup health="1" waits="true"/>'),
  })
  t:step(5)
  assert(cast.heart:alive())
  cast.player:set_position(200, 306)
  cast.player:send("damage")
  t:step(5)
  cast.player:set_position(100, 306)
  t:step(5)
  t:equal({ cast.heart:alive(), stage.health(cast.player) }, { false, 3 })
end)

test("a Destructible keg takes its blows, and then explodes", function(t)
  local parts = '<Destructible hits="2"/><PowderKeg/>'
  local keg = stage.enter(t, { stage.walker("keg", 300, parts) }).keg
  for blows = 1, 2 do
    keg:send("damage")
    t:step(30)
    t:equal({ stage.count(t, "exploded"), stage.count(t, "died") }, { blows - 1, blows - 1 })
  end
  t:equal(keg:alive(), false)
end)

test("a Destructible stays as long as its Health says", function(t)
  local parts = '<Health max="1" linger="0.5"/><Destructible/>'
  local crate = stage.enter(t, { stage.walker("crate", 300, parts) }).crate
  crate:send("damage")
  t:near(t:step_until(function() return not crate:alive() end), 30, 1)
end)
