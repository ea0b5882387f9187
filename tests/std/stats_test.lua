local stage = require "tests.std.stage"

local function alone(t, components, scene)
  scene = scene or {}
  table.insert(scene, stage.walker("it", 100, components))
  return stage.enter(t, scene).it
end

local function hurt(t, actor, event)
  actor:send("damage", event or { amount = 1 })
  t:step()
end

test("Health answers damage with hurt, then with died once, and destroys its actor", function(t)
  local cast = stage.enter(t, { stage.walker("it", 100, "<Health/>"), stage.walker("foe", 200) })
  hurt(t, cast.it, { amount = 1, source = cast.foe })
  local event = t:events("hurt")[1]
  t:equal({ event.amount, event.current, event.source }, { 1, 2, cast.foe })
  cast.it:send("damage", { amount = 5 })
  hurt(t, cast.it)
  t:equal({ stage.count(t, "hurt"), stage.count(t, "died") }, { 1, 1 })
  assert(not cast.it:alive())
end)

test("Health is invulnerable for a while", function(t)
  local it = alone(t, '<Health max="9" invulnerability="0.5"/>')
  for _ = 1, 40 do
    hurt(t, it)
  end
  t:equal(stage.health(it), 7)
end)

test("Health ignores its own team, and blocks what it is immune to", function(t)
  local it = alone(t, '<Health immune="fire"/>')
  hurt(t, it, { team = "enemy" })
  hurt(t, it, { kind = "fire" })
  hurt(t, it, { amount = -4 })
  t:equal({ stage.health(it), stage.count(t, "blocked") }, { 3, 1 })
  hurt(t, it, { team = "player", kind = "ice" })
  t:equal(stage.health(it), 2)
end)

test("Health heals up to its max, and a kept actor can be revived", function(t)
  local it = alone(t, '<Health keep="true"/>')
  hurt(t, it)
  it:send("heal", { amount = 9 })
  it:send("kill")
  it:send("heal", { amount = 1 })
  t:step(5)
  t:equal({ t:events("healed")[1].amount, stage.health(it) }, { 1, 0 })
  it:send("revive")
  t:step()
  t:equal(stage.health(it), 3)
end)

test("Health lingers for a death clip", function(t)
  local it = alone(t, '<Health linger="0.5"/>')
  it:send("kill")
  t:near(t:step_until(function() return not it:alive() end), 30, 1)
end)

test("Health dies on deadly tiles, or loses tile_damage again and again", function(t)
  local spikes = { ["3,9"] = "^" }
  local it = alone(t, "<Health/>", { tiles = spikes })
  t:step(3)
  assert(not it:alive())
  it = alone(t, '<Health tileDamage="1"/>', { tiles = spikes })
  t:step(40)
  t:equal(stage.health(it), 1)
end)

test("Stagger knocks an enemy back, and its patrol then goes on", function(t)
  local it = alone(t, "<Health/><Stagger/><Patrol/>")
  t:step(2)
  hurt(t, it, { dx = -1, dy = 0 })
  stage.await(t, "recovered")
  assert(stage.x(it) < 90)
  t:equal(it:get("Mover").vx, 40)
end)

test("Phases come once each and in order, also after one great blow", function(t)
  local it = alone(t, '<Health max="9"/><Phases thresholds="0.67 0.34"/>')
  hurt(t, it, { amount = 2 })
  t:equal(stage.count(t, "phase"), 0)
  hurt(t, it, { amount = 5 })
  hurt(t, it)
  t:equal({ stage.count(t, "phase_2"), stage.count(t, "phase_3") }, { 1, 1 })
  t:equal(t:events("phase")[2].number, 3)
end)

test("Score is given at death", function(t)
  hurt(t, alone(t, '<Health max="1"/><Score value="250"/>'))
  t:equal(world.data.score, 250)
end)

test("Lives respawns at the last checkpoint until the game is over", function(t)
  local cast = stage.enter(t, {
    stage.player(100, '<Controller/><Health/><Lives count="2"/>'),
    stage.actor("flag", 200, 300, "<Trigger/><Checkpoint/>"),
  })
  t:hold("right")
  t:step(90)
  cast.player:send("kill")
  stage.await(t, "respawned")
  t:near(stage.x(cast.player), 200, 2)
  t:equal({ world.data.lives, stage.health(cast.player), stage.count(t, "reached") }, { 1, 3, 1 })
  t:step(20)
  assert(stage.x(cast.player) > 230)
  cast.player:send("kill")
  stage.await(t, "game_over")
  t:equal(world.data.lives, 0)
end)

test("Ammo stocks a new game, limits pickups and carries over to the next level", function(t)
  local scene = {
    stage.player(100, '<Ammo start="2" max="5"/>'),
    stage.actor("box", 100, 300, '<Trigger/><Pickup ammo="9"/>'),
  }
  stage.enter(t, scene)
  t:equal(world.data.ammo, { shots = 2 })
  t:step(2)
  stage.enter(t, { scene[1] })
  t:equal(world.data.ammo, { shots = 5 })
end)

test("PowerUps last their time, which a second one starts again", function(t)
  local player = stage.enter(t, { stage.player(100, "<Controller/><Health/><PowerUps/>") }).player
  player:send("power_up", { name = "speed", duration = 1, factor = 2 })
  player:send("power_up", { name = "invincible", duration = 1 })
  t:hold("right")
  t:step(30)
  hurt(t, player)
  t:equal({ player:get("Mover").vx, stage.health(player) }, { 320, 3 })
  player:send("power_up", { name = "speed", duration = 1, factor = 2 })
  t:step(45)
  t:equal({ player:get("Mover").vx, stage.count(t, "power_up_ended") }, { 320, 1 })
  t:step(30)
  t:equal(player:get("Mover").vx, 160)
end)

test("Hud and BossBar draw in every state, and the bar trails the health", function(t)
  local cast = stage.enter(t, {
    stage.player(100, "<Health/><Lives/><Ammo/><PowerUps/>"),
    stage.walker("boss", 300, '<Health max="20"/><BossBar title="Boss"/>'),
    stage.actor("hud", 0, 0, "<Hud/>"),
  })
  world.data.keys = { gold = 1 }
  cast.player:send("power_up", { name = "jump" })
  hurt(t, cast.boss, { amount = 5 })
  t:equal(cast.boss:get("BossBar").trail, 20)
  t:draw()
  t:step(60)
  t:equal(cast.boss:get("BossBar").trail, 15)
  cast.player:get("Health").max = 50
  t:draw()
  cast.player:destroy()
  t:draw()
end)

test("an actor is no longer kept once its Lives is removed", function(t)
  local it = alone(t, "<Health/><Lives/>")
  t:step()
  it:remove("Lives")
  hurt(t, it, { amount = 9 })
  t:equal(it:alive(), false)
end)

test("a Hud's slot may name a table that world.data does not have yet", function(t)
  stage.enter(t, {
    stage.player(100, "<Health/>"),
    stage.actor("hud", 0, 0, '<Hud><Slot name="shells" value="collectables.shells"/></Hud>'),
  })
  t:draw()
  world.data.collectables = { shells = 2 }
  t:draw()
end)
