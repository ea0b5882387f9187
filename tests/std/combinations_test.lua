-- Any components combine, take any of the library's events at any time, and can be removed.
local stage = require "tests.std.stage"

local COMPONENTS = {
  "Controller", "TopDownController", "CameraFollow", "Stagger", "Phases", "Score", "Lives", "Ammo",
  "PowerUps", "Hud", "Bounce", "Destructible", "PowderKeg", "Melee", "Projectile", "Hazard",
  "Hitbox", "Stompable", "Turret", "Lifetime", "Cycle", "TimedPlatform", "CrumblingPlatform",
  "Spring", "Conveyor", "Switch", "Door", "Checkpoint", "Teleport", "Exit", "FallLimit", "Patrol",
  "Flying", "Chase", "Flee", "Attacker", "PathFollower", "Sounds", "Particles", "ScreenShake",
  "HitFlash", "Tween", "Parallax", "Label", "Shape", "Menu", "Relay", "Pickup", "Health", "Sight",
  "Kinematic", "Ranged", "Loot", "Spawner", "Music", "Health", "Sight", "Health",
}
local ATTRIBUTES = {
  Kinematic = 'path="50,0 50,-50"',
  Ranged = 'aim="true"',
  Loot = 'items="Shot"',
  Spawner = 'prototype="Shot" interval="0.3"',
  Health = 'linger="0.3" invulnerability="0.1"',
  Sight = 'behind="true" range="400"',
}
-- Without payloads, as a Relay or a hasty script sends them.
local REQUESTS = {
  "damage", "damage", "heal", "kill", "revive", "activate", "deactivate", "use_melee", "use_ranged",
  "take_control", "release_control", "bounce", "ignite", "launch", "lost", "hurt", "died", "attack",
  "checkpoint", "go_to", "spotted", "aim", "use",
}

local function pick(list)
  return list[math.random(#list)]
end

local function random_actor(name)
  local chosen, xml = {}, { "<Trigger/><Render/>" }
  for _ = 1, 8 do
    local component = pick(COMPONENTS)
    if not chosen[component] then
      chosen[component] = true
      xml[#xml + 1] = ("<%s %s/>"):format(component, ATTRIBUTES[component] or "")
    end
  end
  return stage.walker(name, math.random(100, 500), table.concat(xml))
end

local function enter_mixes(t, player)
  local scene = { stage.player(300, player) }
  for index = 1, 12 do
    scene[index + 1] = random_actor("mix" .. index)
  end
  return stage.enter(t, scene)
end

test("random mixes of components survive random events and removals", function(t)
  for _ = 1, 150 do
    local cast = enter_mixes(t, '<Controller/><Health max="999"/><Melee action="attack"/>')
    for _ = 1, 40 do
      local actor = cast["mix" .. math.random(12)]
      actor:send(pick(REQUESTS))
      if math.random(4) == 1 then actor:remove(pick(COMPONENTS)) end
      t:release()
      t:hold(pick { "left", "right", "up", "down", "jump", "attack" })
      t:step(4)
    end
    t:draw()
  end
  for _, event in ipairs { "hurt", "died", "spotted", "fired", "exploded", "arrived" } do
    assert(stage.count(t, event) > 5, event)
  end
end)

local function snapshot()
  local facts = {}
  for index, actor in ipairs(world.actors()) do
    local health = actor:get("Health")
    facts[index] = { actor:type(), health and health.current or false, actor:position() }
  end
  return facts
end

test("random mixes go on from a save as they would have without it", function(t)
  for _ = 1, 40 do
    local cast = enter_mixes(t, '<Health max="999"/>')
    for _ = 1, 20 do
      cast["mix" .. math.random(12)]:send(pick(REQUESTS))
      t:step(3)
    end
    world.save("mixes")
    t:step(61)
    local unbroken = snapshot()
    world.load("mixes")
    t:step(61)
    t:equal(snapshot(), unbroken)
  end
end)
