local inventory = require "std.lib.inventory"
local player = require "tests.player"
local players = require "std.lib.players"
local screen = require "std.ui.testing"

local function begin(t, name)
  t:start()
  player.begin(t, name or "")
  return players.actor(1)
end

local function hearts(hero) return { hero:get("Health").current, hero:get("Health").max } end

local function hurt(t, hero, amount)
  hero:send("damage", { amount = amount })
  t:step(30)
end

test("the shop sells what can be paid for, and gear only once", function(t)
  local hero = begin(t)
  inventory.collect("gold", 25)
  player.buy(t, "smith", "sunblade", "jerkin", "jerkin")
  t:equal({ inventory.collected("gold"), inventory.collected("jerkin") }, { 30, 1 })
  t:equal(hearts(hero), { 7, 7 })
end)

test("the bag changes weapons, and wastes no potion", function(t)
  local hero = begin(t)
  inventory.collect("sunblade", 1)
  hurt(t, hero, 2)
  t:press("bag")
  for _, thing in ipairs { "sunblade", "potion", "potion" } do screen.click(t, "things", thing) end
  t:press("bag")
  t:step(2)
  t:equal({ hero:get("Melee").damage, inventory.collected("potion") }, { 7, 1 })
  t:equal({ hearts(hero), world.paused }, { { 5, 5 }, false })
end)

test("a chest opens once", function(t)
  local x, y = begin(t):position()
  local chest = world.spawn("Chest", x, y + 40)
  player.use(t, chest)
  player.use(t, chest)
  t:step(90)
  t:equal({ inventory.collected("gold"), inventory.collected("potion") }, { 42, 3 })
end)

test("a fallen hero gets up while a friend stands", function(t)
  local hero = begin(t)
  t:join(2)
  t:step(2)
  hurt(t, hero, 9)
  t:step_until(function() return not hero:has_tag("dead") end)
  t:equal({ hearts(hero), inventory.collected("gold") }, { { 5, 5 }, 30 })
end)

test("a defeat costs half the gold", function(t)
  hurt(t, begin(t), 9)
  t:step_until(function() return screen.find("wake") end)
  screen.click(t, "wake")
  player.arrive(t)
  t:equal({ hearts(players.actor(1)), inventory.collected("gold") }, { { 5, 5 }, 15 })
end)

test("a slot shows any name as it was typed", function(t)
  begin(t, "[x]|{gold}%d")
  t:press("pause")
  player.choose(t, "save", 3)
  t:press("pause")
  player.choose(t, "load")
  t:equal(screen.text("menu"), { "Empty slot", "Empty slot", "[x]|{gold}%d", "Back" })
end)

test("gold is counted in each of Polish's three forms", function(t)
  begin(t)
  locale.set("pl")
  local purses = {}
  for index, count in ipairs { 1, 22, 12 } do
    world.data.collectables.gold = count
    purses[index] = require("lib.gear").purse()
  end
  t:equal(purses, { "1 złota moneta", "22 złote monety", "12 złotych monet" })
end)

test("the game goes on when a player leaves with the bag open", function(t)
  local hero = begin(t)
  t:join(2)
  t:step(2)
  assert(hero:distance_to(players.actor(2)) > 10)
  t:press("bag", 2)
  t:step(2)
  assert(world.paused)
  t:leave(2)
  t:step(3)
  t:equal({ world.paused, world.count("player") }, { false, 1 })
end)

test("a fallen hero whose friend leaves is not left lying", function(t)
  local hero = begin(t)
  t:join(2)
  t:step(2)
  hurt(t, hero, 9)
  t:leave(2)
  t:step_until(function() return screen.find("wake") end)
end)

test("the controls page names keys in Polish", function(t)
  t:start()
  player.choose(t, "options", "language", "keys")
  t:equal(screen.find("menu").items[6].value, "Spacja, X")
end)

test("the sword swings for as long as its key is held", function(t)
  local hero = begin(t)
  t:hold("attack")
  t:step(60)
  assert(#t:events("struck", hero) >= 3)
end)

test("the King calls bats faster once he is badly hurt", function(t)
  t:start("levels/throne.xml")
  player.talk(t, "Give it back.")
  local king = world.find("king")
  local function bats_in_six_seconds()
    local before = #t:events("spawned", king)
    for _ = 1, 6 do
      players.actor(1):send("heal")
      t:step(60)
    end
    return #t:events("spawned", king) - before
  end
  local at_first = bats_in_six_seconds()
  king:send("damage", { amount = 200 })
  assert(bats_in_six_seconds() > at_first)
end)
