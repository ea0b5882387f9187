-- The library in a game that is seen from above.
local stage = require "tests.std.stage"

local function actor(name, x, y, components, tags)
  return stage.actor(name, x, y, '<Mover width="20" height="20"/>' .. components, tags)
end

local function hero(x, y)
  return actor("hero", x, y, '<TopDownController knockback="0"/><Health max="99"/>', "player")
end

for _, weapon in ipairs { "Melee", "Ranged" } do
  test("an attacker's " .. weapon .. " hits in every direction", function(t)
    for degrees = 0, 345, 15 do
      local x, y = 400 + 100 * math.cos(math.rad(degrees)), 160 + 100 * math.sin(math.rad(degrees))
      local cast = stage.enter(t, {
        gravity = 0,
        hero(x, y),
        actor("guard", 400, 160,
          ('<Health/><Sight behind="true"/><Chase distance="42"/><Attacker/><%s/>'):format(weapon)),
      })
      stage.await(t, weapon == "Melee" and "attack" or "shoot", cast.guard)
      t:step(30)
      t:equal({ degrees, stage.health(cast.hero) }, { degrees, 98 })
    end
    local start = weapon == "Melee" and "attack" or "shoot"
    assert(stage.count(t, start .. "_up") > 0 and stage.count(t, start .. "_down") > 0)
  end)
end

test("walking into an enemy from the north is no stomp", function(t)
  local cast = stage.enter(t, {
    gravity = 0,
    hero(400, 100),
    actor("bug", 400, 160, "<Trigger/><Hazard/><Stompable/><Health/>"),
  })
  t:hold("down")
  stage.await(t, "hurt", cast.hero)
  t:equal(stage.count(t, "stomped"), 0)
end)

test("the player walks through a doorway of their own width without lining up", function(t)
  local cast = stage.enter(t, {
    gravity = 0,
    tiles = { ["1,5"] = ("#"):rep(9) .. "." .. ("#"):rep(18) },
    stage.actor("hero", 342.5, 100, '<Mover width="32" height="32"/><TopDownController/>'),
  })
  t:hold("down")
  t:step(80)
  t:near(stage.x(cast.hero), 336, 0.001)
  assert(stage.y(cast.hero) > 220)
end)

test("a villager on their round turns back at a player who is against the wall", function(t)
  local cast = stage.enter(t, {
    gravity = 0,
    hero(918, 100),
    stage.actor("villager", 850, 100, '<Mover width="20" height="20" solid="true"/><Patrol/>'),
  })
  stage.await(t, "turned")
  t:near(stage.x(cast.villager), 898, 0.001)
  t:equal({ stage.health(cast.hero), cast.hero:position() }, { 99, 918, 100 })
end)

test("PathFollower goes round a shut Door, and through it once it is open", function(t)
  for open, lowest in pairs { ["false"] = 266, ["true"] = 48 } do
    local tiles = {}
    for row = 0, 7 do tiles["10," .. row] = row == 1 and "." or "#" end
    local cast = stage.enter(t, {
      gravity = 0,
      tiles = tiles,
      stage.actor("door", 336, 48,
        ('<Mover width="4" height="32"/><Door open="%s"/>'):format(open)),
      actor("hound", 200, 48, '<PathFollower speed="200"/>'),
    })
    cast.hound:send("go_to", { x = 500, y = 48 })
    t:near(select(2, stage.extent(t, 300, stage.y, cast.hound)), lowest, 8)
    t:near(stage.x(cast.hound), 500, 0.01)
  end
end)

test("PathFollower threads a gap of its own width between two solids", function(t)
  local SOLID = '<Mover width="50" height="%s" solid="true"/>'
  local cast = stage.enter(t, {
    gravity = 0,
    stage.actor("upper", 333, 50.5, SOLID:format(101)),
    stage.actor("lower", 333, 220.5, SOLID:format(199)),
    actor("hound", 200, 250, '<PathFollower speed="130"/>'),
  })
  cast.hound:send("go_to", { x = 500, y = 48 })
  stage.await(t, "arrived")
  t:near(stage.x(cast.hound), 500, 0.01)
end)

test("one who chases up or down says so, for a clip that faces that way", function(t)
  local cast = stage.enter(t, {
    gravity = 0,
    hero(400, 60),
    actor("guard", 400, 160, '<Sight/><Chase distance="30"/>'),
  })
  stage.await(t, "idle_up", cast.guard)
  cast.hero:set_position(400, 200)
  stage.await(t, "run_down", cast.guard)
  t:equal(stage.count(t, "run_up", cast.guard), 1)
end)

test("Loot lays nothing in a wall", function(t)
  local pot = stage.enter(t, {
    gravity = 0,
    stage.actor("pot", 38, 100, '<Loot items="Hud Hud Hud Hud Hud"/>'),
  }).pot
  pot:send("died")
  t:step(0)
  local places = {}
  for index, item in ipairs(world.with("Hud")) do places[index] = stage.x(item) end
  t:equal(places, { 38, 38, 46, 38, 54 })
end)

test("a Melee's sweep takes in those who stand to either side", function(t)
  for sweep, left in pairs { [0] = 3, [20] = 2 } do
    local cast = stage.enter(t, {
      gravity = 0,
      actor("hero", 100, 100, ('<Melee sweep="%d"/>'):format(sweep), "player"),
      actor("above", 125, 70, "<Health/>"),
      actor("below", 125, 130, "<Health/>"),
      actor("beyond", 125, 145, "<Health/>"),
    })
    cast.hero:send("use_melee")
    t:step(30)
    t:equal({ stage.health(cast.above), stage.health(cast.below) }, { left, left })
    t:equal(stage.health(cast.beyond), 3)
  end
end)

test("a Usable tells who pressed its action, while they are near and it is active", function(t)
  local cast = stage.enter(t, {
    gravity = 0,
    hero(100, 100),
    actor("chest", 200, 100, '<Trigger width="60"/><Usable action="jump" prompt="Open"/>'),
  })
  local function uses_after_a_press()
    t:step(2)
    t:press("jump")
    t:draw()
    return #t:events("used", cast.chest)
  end
  t:equal(uses_after_a_press(), 0)
  cast.hero:set_position(175, 100)
  t:equal(uses_after_a_press(), 1)
  t:equal({ t:events("used")[1].by, t:events("used")[1].player }, { cast.hero, 1 })
  cast.chest:send("deactivate")
  t:equal(uses_after_a_press(), 1)
end)
