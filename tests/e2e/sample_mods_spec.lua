-- The sample's mods armoury and crypt know nothing of each other, and both change the hero, the
-- boss, the HUD and the campaign.
local harness = require "harness"

local NONE, ARMOURY, CRYPT, BOTH = {}, { "armoury" }, { "crypt" }, { "armoury", "crypt" }
local CHOICES = { NONE, ARMOURY, CRYPT, BOTH }
local COVE, GROTTO, VAULT = "levels/cove.xml", "levels/grotto.tmx", "levels/vault.xml"
local RANGE, TOMBS, FLAGSHIP = "levels/armoury_range.xml", "levels/crypt.xml", "levels/flagship.xml"

local HERO, ADMIRAL = 'world.first("player")', 'world.find("admiral"):get("Admiral")'
local INVENTORY = 'require("std.lib.inventory")'
local GIVE_SOULS = INVENTORY .. '.collect("crypt_souls", 2)'
local LOG = 'world.find("admiral"):get("Witness")'

-- Added to the game, to tell what the admiral did and what the HUD drew.
local WITNESS = [[
local Witness = component "Witness" { vars = { slams = 0 } }
function Witness:on_slam() self.slams, self.slammed = self.slams + 1, world.tick() end
function Witness:on_dazed() self.dazed = self.dazed or world.tick() end

extend "Hud" {
  begin_slot = function(self, inner, slots, slot, width)
    local x, y = inner(self, slots, slot, width)
    print(("slot %s %s:%.0f"):format(slot.image, slot.corner, y))
    return x, y
  end,
}
]]

local function name_of(mods) return #mods == 0 and "no mod" or table.concat(mods, " and ") end

local function has(mods, id) return mods[1] == id or mods[2] == id end

--- A copy of the sample in which `first` loads before `second`.
local function sample(first, second)
  local folder = harness.sample()
  harness.edit(("%s/mods/%s/mod.xml"):format(folder, second), "</Mod>",
    ('<Depends id="%s" optional="true"/></Mod>'):format(first))
  harness.write(folder .. "/scripts/witness.lua", WITNESS)
  harness.write(folder .. "/actors/witness.xml", '<Patch type="Admiral"><Witness/></Patch>')
  return folder
end

--- Runs a command that must succeed, with those mods on.
local function troupe(command, folder, mods, ...)
  local arguments = { command, folder, ... }
  for _, id in ipairs(mods) do
    table.move({ "--mod", id }, 1, 2, #arguments + 1, arguments)
  end
  local result = harness.troupe(arguments)
  assert.equal(0, result.status, result.out .. result.err)
  return result
end

--- Plays from a level or a save. Returns what `lua` then gives, a save, and the warnings.
local function play(folder, mods, from, ticks, lua)
  local save = harness.temporary(".save")
  local result = troupe("run", folder, mods, "--headless", "--ticks", ticks, "--save", save,
    from:match("%.save$") and "--load" or "--level", from, "--eval", lua or "nil")
  return (result.out:gsub("\n$", ""):gsub("\t", " ")), save, result.err
end

--- A save of the hero in the doorway, some way into a game.
local function to_the_door(folder, mods, from)
  local enter = HERO .. ':set_position(world.with("Exit")[1]:position())'
  return (select(2, play(folder, mods, from, 5, enter)))
end

--- Returns the level that the door leads to, and a save there.
local function leave(folder, mods, from)
  return play(folder, mods, to_the_door(folder, mods, from), 120, "world.level()")
end

local function assert_tests_pass(folder, mods)
  local result = troupe("test", folder, mods)
  assert.equal("", result.err)
  for _, id in ipairs(mods) do
    assert.matches("ok   " .. id .. ":tests/", result.out, 1, true)
  end
end

describe("the sample, as it is shipped,", function()
  for _, mods in ipairs { ARMOURY, CRYPT, BOTH } do
    it("passes the check and the tests of " .. name_of(mods), function()
      assert.same({ status = 0, out = "", err = "" }, troupe("check", harness.root, mods))
      assert_tests_pass(harness.root, mods)
    end)
  end

  it("has mods that do not name each other", function()
    for mod, other in pairs { armoury = "crypt", crypt = "armoury" } do
      assert.equal(1, harness.exec({ "grep", "-rqiI", other, "mods/" .. mod }).status, mod)
    end
  end)
end)

for _, order in ipairs { { "armoury", "crypt" }, { "crypt", "armoury" } } do
  describe(("with %s loaded before %s,"):format(table.unpack(order)), function()
    local folder
    lazy_setup(function() folder = sample(table.unpack(order)) end)

    it("the admiral's chain is in that order", function()
      local shown = troupe("show", folder, BOTH, "Admiral").out
      local chain = {}
      for id in shown:gmatch('%(extend "Admiral"%) +(%a+):') do
        table.insert(chain, 1, id) -- The outermost is shown first.
      end
      assert.same(order, chain)
    end)

    it("the check is silent, and both mods' tests pass", function()
      assert.same({ status = 0, out = "", err = "" }, troupe("check", folder, BOTH))
      assert_tests_pass(folder, BOTH)
    end)

    it("the hero has both mods' components and sounds, and his own", function()
      local shown = troupe("show", folder, BOTH, "Hero").out
      for _, part in ipairs { "Harpoon", "CryptLantern", "Ranged", "fired_harpoon", "crypt_mended",
        "sounds/jump", "harpoons", "knives" } do
        assert.matches(part, shown, 1, true)
      end
    end)

    it("the admiral calls up a ghost, and harpoons then crack his shell", function()
      local volley = [[for _ = 1, mods.setting("shell", "armoury") do
        world.find("admiral"):send("damage", { kind = "harpoon", team = "player" }) end]]
      local facts = '#world.tagged("crypt_ghost"), ' .. ADMIRAL .. ".state"
      local before, save = play(folder, BOTH, FLAGSHIP, 245, facts)
      local _, struck = play(folder, BOTH, save, 1, volley)
      assert.same({ "1 slamming", "1 dazed" }, { before, (play(folder, BOTH, struck, 1, facts)) })
    end)

    it("the HUD gives each mod's slots a place of their own", function()
      local drawn = troupe("run", folder, BOTH, "--headless", "--ticks", 1, "--level", COVE,
        "--eval", ('%s %s:get("Harpoon").wound = 0.3'):format(GIVE_SOULS, HERO),
        "--screenshot", harness.temporary(".png")).out
      local places, taken = {}, {}
      for image, place in drawn:gmatch("slot (%S+) (%S+)") do
        assert.is_nil(taken[place], drawn)
        places[image], taken[place] = place, true
      end
      for _, image in ipairs { "interface/knife", "armoury/icon", "armoury/winch", "crypt/soul" } do
        assert.is_string(places[image], drawn)
      end
    end)

    it("the campaign goes through both mods' levels", function()
      local at, levels = COVE, {}
      for stop = 1, 4 do
        levels[stop], at = leave(folder, BOTH, at)
      end
      assert.same({ RANGE, GROTTO, TOMBS, VAULT }, levels)
    end)

    describe("a save of the admiral's run", function()
      local TIMES = ("%s.slams, %s.slammed, %s.dazed"):format(LOG, LOG, LOG)
      local WOUNDED, END = 5, 340
      local start, whole, slammed

      lazy_setup(function()
        start = select(2, play(folder, BOTH, FLAGSHIP, WOUNDED, ADMIRAL .. ".lodged = 2"))
        whole = play(folder, BOTH, start, END - WOUNDED, TIMES)
        slammed = tonumber(whole:match("^1 (%d+) %d+$"))
      end)

      -- Before the blow it waits in armoury's `rear`, and after it in the `slam` that crypt wraps.
      for wait, case in pairs { rear = { -10, ARMOURY }, slam = { 10, CRYPT } } do
        local offset, owner = table.unpack(case)

        it("in " .. wait .. " goes on from its wait, or starts again without that mod", function()
          local tick = slammed + offset
          local _, save = play(folder, BOTH, start, tick - WOUNDED)
          for _, mods in ipairs(CHOICES) do
            if has(mods, owner[1]) then
              assert.equal(whole, play(folder, mods, save, END - tick, TIMES), name_of(mods))
            else
              assert.equal("true", play(folder, mods, save, 300, LOG .. ".dazed ~= nil"))
            end
          end
        end)
      end
    end)
  end)
end

describe("a save", function()
  local folder
  lazy_setup(function() folder = sample("armoury", "crypt") end)

  -- For each mod: how to give it some state, how to read that, and the new and the changed values.
  local STATE = {
    armoury = {
      set = ('world.data.ammo.harpoons, %s.lodged, %s:get("Harpoon").count = 7, 2, 4')
        :format(ADMIRAL, HERO),
      get = ('world.data.ammo.harpoons, %s.lodged, %s:get("Harpoon").count'):format(ADMIRAL, HERO),
      new = "3 0 1",
      changed = "7 2 4",
    },
    crypt = {
      set = ('%s %s:get("CryptLantern").price = 5'):format(GIVE_SOULS, HERO),
      get = ('%s.collected("crypt_souls"), %s:get("CryptLantern").price'):format(INVENTORY, HERO),
      new = "0 3",
      changed = "2 5",
    },
  }

  for _, made_with in ipairs(CHOICES) do
    it("made with " .. name_of(made_with) .. " plays with any, and loses nothing", function()
      local changes = { "world.data.score = 1234" }
      for _, id in ipairs(made_with) do
        table.insert(changes, STATE[id].set)
      end
      local _, save = play(folder, made_with, FLAGSHIP, 5, table.concat(changes, " "))

      for _, mods in ipairs(CHOICES) do
        local score, resaved = play(folder, mods, save, 30, "world.data.score")
        assert.equal("1234", score)

        local expected = {}
        for index, id in ipairs(BOTH) do
          expected[index] = has(made_with, id) and STATE[id].changed or STATE[id].new
        end
        local woken, _, warnings = play(folder, BOTH, resaved, 1,
          STATE.armoury.get .. ", " .. STATE.crypt.get)
        assert.same({ table.concat(expected, " "), "" }, { woken, warnings }, name_of(mods))
      end
    end)
  end

  it("in the middle of a shot leaves the hero free to run and throw without the gun", function()
    local fire = HERO .. ':send("use_ranged", { weapon = "Harpoon" })'
    local _, asked = play(folder, BOTH, COVE, 5, fire)
    local attacking, save = play(folder, BOTH, asked, 3, HERO .. ':get("Harpoon").attacking')
    assert.equal("true", attacking)
    local input = harness.temporary(".txt")
    harness.write(input, "20 +right\n70 +throw\n")
    assert.equal("true\t4\n", troupe("run", folder, NONE, "--headless", "--load", save,
      "--ticks", 90, "--input", input,
      "--eval", HERO .. ":position() > 100, world.data.ammo.knives").out)
  end)

  for id, way in pairs { armoury = { COVE, RANGE, GROTTO }, crypt = { GROTTO, TOMBS, VAULT } } do
    local before, own, after = table.unpack(way)

    it("in the level of " .. id .. " goes on to the next without it", function()
      local _, arrived = leave(folder, BOTH, before)
      local _, save = play(folder, BOTH, arrived, 1, "world.data.score = 1234")
      for _, mods in ipairs(CHOICES) do
        assert.equal((has(mods, id) and own or after) .. " 1234 1", (play(folder, mods, save, 5,
          'world.level(), world.data.score, #world.tagged("player")')), name_of(mods))
      end
    end)

    it("at the door to the level of " .. id .. " leads past it without it", function()
      local save = to_the_door(folder, BOTH, before)
      assert.equal(after, (play(folder, NONE, save, 120, "world.level()")))
    end)
  end
end)
