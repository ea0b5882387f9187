local RANGE = "levels/armoury_range.xml"

local function hero() return world.first("player") end

local function start(t, level, harpoons)
  t:start(level)
  t:step(5)
  world.data.ammo.harpoons = harpoons
end

local function fire(t)
  t:press("harpoon")
  t:step(2)
  t:draw()
  t:step_until(function() return not hero():get("Harpoon").busy end)
end

local function walk_to(t, x)
  t:hold("right")
  t:step_until(function() return hero():position() >= x end)
  t:release()
  t:step(10)
end

local function jump(t)
  t:hold("jump")
  t:hold("right")
  t:step(40)
  t:release()
  t:step(10)
end

local function strike(t, actor, kind)
  actor:send("damage", { amount = 2, kind = kind, team = "player", source = hero() })
  t:step(1)
end

test("the harpoon and the knife each have their action and their ammunition", function(t)
  start(t, "levels/cove.xml", 2)
  local knives = world.data.ammo.knives
  fire(t)
  t:equal({ world.data.ammo.harpoons, world.data.ammo.knives }, { 1, knives })
  t:press("throw")
  t:step(30)
  t:equal({ world.data.ammo.harpoons, world.data.ammo.knives }, { 1, knives - 1 })
  t:equal(#t:events("fired_harpoon"), 1)
end)

test("an empty gun does not fire", function(t)
  start(t, "levels/cove.xml", 0)
  fire(t)
  t:equal({ #t:events("fired"), #t:events("out_of_ammo") }, { 0, 1 })
end)

test("the winding bar fills between shots, and then goes", function(t)
  start(t, "levels/cove.xml", 1)
  local gun = hero():get("Harpoon")
  t:press("harpoon")
  t:step_until(function() return gun.wound and gun.wound > gun.cooldown / 2 end)
  t:draw()
  t:step_until(function() return not gun.wound end, 30)
end)

test("the range is finished with what lies in it, and leads on", function(t)
  start(t, RANGE, 0)
  walk_to(t, 130)
  t:step_until(function() return world.data.ammo.harpoons > 0 end)
  walk_to(t, 200)
  fire(t)
  assert(world.find("range_gate"):get("Door").open, "one harpoon splits all three targets")
  walk_to(t, 584)
  jump(t)
  assert(hero():position() < 592, "the cliff is too high to jump")
  hero():set_position(560, select(2, hero():position()))
  fire(t)
  jump(t)
  jump(t)
  assert(hero():position() > 592, "the harpoon is a step up it")
  fire(t)
  t:hold("right")
  t:step_until(function() return world.level() ~= RANGE end)
end)

test("the range comes after the cove", function(t)
  start(t, "levels/cove.xml", 0)
  t:step_until(function()
    local player, exit = hero(), world.with("Exit")[1]
    if world.level() == RANGE then return true end
    assert(world.level() ~= "levels/grotto.tmx", "the range was passed over")
    if world.tick() % 20 == 0 then player:set_position(exit:position()) end
  end)
end)

test("a blade does not split a target", function(t)
  start(t, RANGE, 0)
  strike(t, world.first("harpoon_target"), "blade")
  t:equal({ #world.tagged("harpoon_target"), #t:events("glanced") }, { 3, 1 })
end)

test("seen from above, a harpoon leaves nothing in the way", function(t)
  start(t, "levels/vault.xml", 1)
  hero():set_position(56, 88)
  t:press("right")
  fire(t)
  t:equal({ #t:events("impact"), #t:events("lodged") }, { 1, 0 })
end)

test("every later level has harpoons", function(t)
  for _, level in ipairs { "grotto.tmx", "vault.xml", "ship.xml", "flagship.xml" } do
    t:level("levels/" .. level)
    local bundles = 0
    for _, item in ipairs(world.with("Pickup")) do
      if item:get("Pickup").ammo_kind == "harpoons" then bundles = bundles + 1 end
    end
    assert(bundles > 0, level)
  end
end)

test("a harpoon that is fired at the admiral lodges in his shell", function(t)
  start(t, "levels/flagship.xml", 1)
  fire(t)
  local boss = world.find("admiral")
  t:equal({ boss:get("Admiral").lodged, boss:get("Health").current }, { 1, boss:get("Health").max })
  t:equal(#t:events("lodged"), 0) -- It did not fly on, into the wall behind him.
  t:draw()
end)

test("as many harpoons as the setting says crack the shell, and the next one hurts", function(t)
  start(t, "levels/flagship.xml", 0)
  local boss = world.find("admiral")
  local admiral, health = boss:get("Admiral"), boss:get("Health")
  strike(t, boss, "blade")
  for _ = 1, mods.setting("shell") do
    assert(admiral.state ~= "dazed")
    strike(t, boss, "harpoon")
  end
  t:equal({ admiral.state, admiral.lodged, health.current }, { "dazed", 0, health.max })
  strike(t, boss, "harpoon")
  t:equal(health.current, health.max - 2)
end)

test("each harpoon in him delays his blow", function(t)
  start(t, "levels/flagship.xml", 0)
  local boss = world.find("admiral")
  local admiral = boss:get("Admiral")
  strike(t, boss, "harpoon")
  strike(t, boss, "harpoon")
  t:step_until(function() return t:events("slam", boss)[1] end)
  local rears = t:events("rear", boss)
  local seconds = (t:events("slam", boss)[1].tick - rears[#rears].tick) / 60
  t:near(seconds, admiral.warning + 2 * admiral.harpoon_drag, 0.05)
end)
