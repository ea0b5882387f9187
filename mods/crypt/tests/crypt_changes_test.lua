local inventory = require "std.lib.inventory"

test("three souls mend a heart, and are kept while the hero is whole", function(t)
  t:start("levels/crypt.xml")
  local hero = assert(world.first("player"))
  t:draw()
  for _ = 1, 4 do
    world.spawn("CryptSoul", hero:position())
  end
  t:step(120)
  t:draw()
  t:equal(inventory.collected("crypt_souls"), 4)
  hero:send("damage", { amount = 2 })
  t:step(180)
  t:equal({ hero:get("Health").current, inventory.collected("crypt_souls") }, { 4, 1 })
end)

test("a new game forgets the souls", function(t)
  t:start()
  inventory.collect("crypt_souls", 2)
  t:step(5)
  t:press("confirm")
  t:step_until(function() return world.first("player") end)
  t:equal(inventory.collected("crypt_souls"), 0)
end)

local function ghosts_after_two_slams(t)
  world.first("player"):get("Health").max = 50
  t:step_until(function() return #t:events("slam") == 2 end, 1200)
  return #world.tagged("crypt_ghost")
end

test("the admiral's slams keep one ghost about him, which goes when he does", function(t)
  t:start("levels/flagship.xml")
  t:equal(ghosts_after_two_slams(t), 1)
  world.find("admiral"):send("kill")
  t:step(2)
  t:equal(#world.tagged("crypt_ghost"), 0)
end)

for _, count in ipairs { 0, 3 } do
  test("the player can choose " .. count .. " ghosts", function(t)
    mods.set_setting("ghosts", "crypt", count)
    t:start("levels/flagship.xml")
    t:equal(ghosts_after_two_slams(t), count)
  end)
end
