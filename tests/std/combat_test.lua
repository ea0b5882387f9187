local stage = require "tests.std.stage"

local TOUGH = '<Health max="9"/>'

local function shot(x, y, projectile, launch)
  local actor = world.spawn("Shot", x, y, { Projectile = projectile })
  if launch then actor:send("launch", launch) end
  return actor
end

test("Hazard hurts on a touch, and each victim again after its own cooldown", function(t)
  local cast = stage.enter(t, {
    stage.actor("spikes", 100, 300, "<Trigger/><Hazard/>"),
    stage.player(100, TOUGH),
    stage.walker("rat", 300, TOUGH),
  })
  t:step(20)
  cast.rat:set_position(100, 306)
  t:step(50)
  for _, victim in ipairs { cast.player, cast.rat } do
    local hurts = t:events("hurt", victim)
    t:near(hurts[2].tick - hurts[1].tick, 30, 0)
  end
  cast.player:set_position(300, 306)
  t:step(100)
  t:equal(stage.health(cast.player), 6)
end)

test("Hazard spares its team, and is harmless once dead", function(t)
  local cast = stage.enter(t, {
    stage.walker("rat", 100, '<Health keep="true"/><Trigger/><Hazard/>'),
    stage.walker("friend", 105, TOUGH),
    stage.player(95, TOUGH),
  })
  t:step(5)
  cast.rat:send("kill")
  t:step(90)
  t:equal({ stage.health(cast.friend), stage.health(cast.player) }, { 9, 8 })
end)

test("Stompable is hurt from above and bounces the player, and hurts from the side", function(t)
  local cast = stage.enter(t, {
    stage.walker("rat", 200, TOUGH .. "<Trigger/><Hazard/><Stompable/>"),
    stage.player(100, TOUGH .. "<Controller/>"),
  })
  cast.player:set_position(200, 150)
  stage.await(t, "stomped")
  local from = stage.y(cast.player)
  t:hold("left")
  t:near(from - stage.extent(t, 60, stage.y, cast.player), 48, 1)
  t:equal({ stage.health(cast.rat), stage.health(cast.player) }, { 8, 9 })
  t:release()
  t:hold("right")
  stage.await(t, "hurt", cast.player)
  t:equal(stage.health(cast.rat), 8)
end)

test("Melee strikes once, in front, after its wind-up", function(t)
  local cast = stage.enter(t, {
    stage.player(200, TOUGH .. '<Melee action="attack" damage="2"/>'),
    stage.walker("ahead", 240, TOUGH),
    stage.walker("behind", 170, TOUGH),
    stage.walker("far", 250, TOUGH),
  })
  t:press("attack")
  t:near(stage.await(t, "struck"), 6, 0)
  t:press("attack")
  t:step(60)
  t:equal(stage.health(cast.ahead), 7)
  t:equal({ stage.count(t, "hurt"), stage.count(t, "hit"), stage.count(t, "attack") }, { 1, 1, 1 })
end)

test("Melee waits for its cue from a frame", function(t)
  local cast = stage.enter(t, {
    stage.player(200, '<Melee action="attack" cue="swing" duration="1"/>'),
    stage.walker("rat", 230, TOUGH),
  })
  t:press("attack")
  t:step(30)
  t:equal(stage.health(cast.rat), 9)
  cast.player:send("swing")
  cast.player:send("swing")
  t:step()
  t:equal(stage.health(cast.rat), 8)
end)

test("Hitbox hurts on the frames that turn its area on", function(t)
  local cast = stage.enter(t, {
    stage.player(200, [[<Melee action="attack" reach="0"/><Hitbox area="sword"/><Render/>
      <Trigger><Area name="body"/><Area name="sword" x="24" width="24" height="8"/></Trigger>
      <Animation><Clip name="idle" frames="1"/>
        <Clip name="slash" frames="1 1 1" fps="10" loop="false" on="attack">
          <Frame index="2" area="sword"/></Clip></Animation>]]),
    stage.walker("rat", 230, TOUGH),
    stage.walker("touching", 190, TOUGH),
  })
  t:step(10)
  t:press("attack")
  t:near(stage.await(t, "hurt"), 6, 1)
  t:step(60)
  t:equal({ stage.health(cast.rat), stage.health(cast.touching) }, { 8, 9 })
end)

test("Ranged uses up ammunition, and its shots pass friends and stop at a foe", function(t)
  local cast = stage.enter(t, {
    stage.player(100, TOUGH .. '<Ammo start="2"/><Ranged action="attack" ammo="shots"/>'),
    stage.walker("friend", 150, '<Health team="player"/>'),
    stage.walker("first", 250, TOUGH),
    stage.walker("second", 252, TOUGH),
  })
  for _ = 1, 3 do
    t:press("attack")
    t:step(50)
  end
  t:equal({ stage.count(t, "hurt"), stage.health(cast.first) }, { 2, 7 })
  t:equal({ world.data.ammo.shots, stage.count(t, "out_of_ammo") }, { 0, 1 })
  t:equal(t:events("hurt")[1].source, cast.player)
end)

test("Ranged aims, and fans a volley", function(t)
  local cast = stage.enter(t, {
    stage.player(200, TOUGH),
    stage.actor("gun", 400, 106, '<Ranged aim="true" count="3" spread="30"/>'),
  })
  cast.gun:send("use_ranged")
  t:step(120)
  t:equal({ stage.health(cast.player), stage.count(t, "impact"), cast.gun:facing() }, { 8, 3, -1 })
end)

test("Projectile ends at a wall or its lifetime, and pierces", function(t)
  stage.enter(t, {
    stage.walker("a", 200, TOUGH),
    stage.walker("b", 250, TOUGH),
    stage.walker("c", 300, TOUGH),
  })
  shot(900, 100)
  shot(100, 100, { lifetime = 0.5 })
  shot(100, 306, { pierce = 1 })
  t:step(40)
  t:equal({ stage.count(t, "hurt"), stage.count(t, "impact") }, { 2, 2 })
  t:equal(world.with("Projectile"), {})
end)

test("Projectile ends at a slope, and when fired into a wall from beside it", function(t)
  local cast = stage.enter(t, { tiles = { ["10,9"] = "/#" }, stage.player(918, "<Ranged/>") })
  local up_slope = shot(200, 306)
  stage.await(t, "impact", up_slope, 40)
  assert(not up_slope:alive())
  cast.player:send("use_ranged")
  stage.await(t, "impact", nil, 10)
end)

test("Projectile damages a solid crate once", function(t)
  local crate = '<Mover width="32" height="32" solid="true"/><Destructible hits="5"/>'
  stage.enter(t, { stage.actor("crate", 200, 304, crate) })
  shot(100, 304)
  t:step(40)
  t:equal(stage.count(t, "cracked"), 1)
end)

test("Projectile lobs an arc onto its target", function(t)
  local player = stage.enter(t, { stage.player(500, TOUGH) }).player
  local arc = shot(200, 250, { motion = "arc" }, { dx = 1, dy = 0, target = player })
  assert(stage.extent(t, 40, stage.y, arc) < 200)
  stage.await(t, "hurt", player, 30)
end)

test("Projectile homes on a player behind it", function(t)
  local player = stage.enter(t, { stage.player(200, TOUGH) }).player
  shot(400, 100, { motion = "homing", speed = 150, rotate = true })
  assert(stage.await(t, "hurt", player) > 100)
end)

test("Turret fires at its interval while a player is in range", function(t)
  local cast = stage.enter(t, {
    stage.actor("gun", 100, 100, '<Ranged/><Turret interval="0.5" range="300"/>'),
    stage.player(800),
  })
  t:step(61)
  t:equal(stage.count(t, "shoot"), 0)
  cast.player:set_position(200, 306)
  t:step(90)
  cast.gun:send("deactivate")
  t:step(90)
  t:equal(stage.count(t, "fired"), 3)
end)

test("Spawner keeps to max_alive and its total, and says when all are gone", function(t)
  local spawner = '<Spawner prototype="ParticleCloud" interval="0.1" maxAlive="2" total="3"/>'
  stage.enter(t, { stage.actor("nest", 100, 100, spawner) })
  for _, made in ipairs { 2, 3, 3 } do
    t:step(60)
    t:equal({ stage.count(t, "spawned"), stage.count(t, "cleared") }, { made, 0 })
    t:events("spawned")[made == 2 and 1 or 2].child:destroy()
  end
  t:events("spawned")[3].child:destroy()
  t:step(60)
  t:equal(stage.count(t, "cleared"), 1)
end)

test("Lifetime ends its actor", function(t)
  local puff = stage.enter(t, { stage.actor("puff", 0, 0, '<Lifetime seconds="0.5"/>') }).puff
  t:equal(stage.await(t, "expired"), 30)
  assert(not puff:alive())
end)

test("an enemy's Hazard leaves the crates and kegs that it walks past", function(t)
  local cast = stage.enter(t, {
    stage.walker("rat", 200, "<Health/><Patrol/><Trigger/><Hazard/>"),
    stage.walker("crate", 240, "<Destructible/>"),
    stage.walker("keg", 280, "<PowderKeg/>"),
  })
  t:step_until(function() return stage.x(cast.rat) > 320 end)
  t:equal(stage.count(t, "died"), 0)
end)

test("Spawner counts a corpse as beaten", function(t)
  stage.enter(t, {
    stage.actor("nest", 200, 200, '<Spawner prototype="Player" total="1" interval="0.1"/>'),
  })
  stage.await(t, "spawned")
  t:events("spawned")[1].child:send("kill")
  stage.await(t, "cleared", nil, 20)
end)

test("Melee does not reach through a shut door, but does over a step", function(t)
  for height, left in pairs { [64] = 9, [20] = 8 } do
    local door = ('<Mover width="8" height="%d"/><Door/>'):format(height)
    local cast = stage.enter(t, {
      stage.player(300, "<Melee/>"),
      stage.actor("door", 315, stage.FLOOR - height / 2, door),
      stage.walker("rat", 335, TOUGH),
    })
    cast.player:send("use_melee")
    t:step(20)
    t:equal(stage.health(cast.rat), left)
  end
end)

test("a dead Spawner makes nothing, whatever switches it, until it is revived", function(t)
  local parts = '<Health keep="true"/><Cycle on_time="0.3" off_time="0.3"/>'
    .. '<Spawner prototype="Shot" interval="0.1"/>'
  local nest = stage.enter(t, { stage.walker("nest", 300, parts) }).nest
  nest:send("kill")
  t:step(120)
  t:equal(stage.count(t, "spawned"), 0)
  nest:send("revive")
  stage.await(t, "spawned")
end)

test("a shot that hits nothing expires", function(t)
  stage.enter(t, {})
  local miss = shot(200, 100, { speed = 10, lifetime = 0.5 })
  stage.await(t, "expired", miss, 40)
  t:equal(miss:alive(), false)
end)
