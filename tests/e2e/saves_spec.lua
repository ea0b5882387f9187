local Game = require "saved_game"
local harness = require "harness"

local function says(result, ...)
  for _, text in ipairs { ... } do assert.matches(text, result.err, 1, true) end
end

describe("a save", function()
  local game, save
  before_each(function()
    game, save = Game.copy(), harness.temporary(".save")
    game:run("--ticks", 100, "--save", save)
  end)

  local function ask(lua) return game:try("--load", save, "--ticks", 0, "--eval", lua) end

  it("continues exactly as the unbroken game", function()
    local input = Game.input("5 +right\n40 +jump\n45 -jump\n130 -right\n131 +left\n200 +jump\n")
    local unbroken = game:run("--input", input, "--ticks", 400, "--hash")
    for _, tick in ipairs { 0, 1, 40, 47, 133, 399 } do
      game:run("--input", input, "--ticks", tick, "--save", save)
      assert.equal(unbroken,
        game:run("--input", input, "--load", save, "--ticks", 400 - tick, "--hash"))
    end
    assert.not_equal(unbroken, game:run("--ticks", 400, "--hash"))
  end)

  it("is the same file every time, also after a load", function()
    local again = harness.temporary()
    game:run("--ticks", 100, "--save", again)
    assert.equal(harness.read(save), harness.read(again))
    game:run("--load", save, "--ticks", 0, "--save", again)
    assert.equal(harness.read(save), harness.read(again))
  end)

  it("continues one way with rigid bodies", function()
    game:run("--level", "levels/cellar.xml", "--ticks", 25, "--save", save)
    local function future() return game:run("--load", save, "--ticks", 200, "--hash") end
    assert.equal(future(), future())
  end)

  it("takes retuned values, new fields, components and spawns from today's files", function()
    game:run("--ticks", 9, "--eval", "world.find('hero'):get('Bag').size = 5", "--save", save)
    game:edit("scripts/cast.lua", "size = 3", "size = 4, colour = 'red'")
    game:edit("scripts/cast.lua", "turns = 0", "turns = 0, mood = 'calm'")
    game:edit("levels/yard.xml", 'speed="90"/>', 'speed="95"/><Keeper/>')
    game:edit("levels/yard.xml", "</Level>", '<Spawn type="Box" name="new"/></Level>')
    game:edit("levels/yard.xml", 'x="300"', 'x="310"')
    local result = ask [[local bag = world.find('hero'):get('Bag')
      local walker = world.find('chief'):get('Walker')
      print(bag.size, bag.colour, walker.speed, walker.mood, world.find('new'):get('Bag').size,
        world.data.inits, #world.with('Walker'))]]
    assert.same({ "5\tred\t95\tcalm\t4\t2\t2\n", "" }, { result.out:gsub("%.0", ""), result.err })
  end)

  it("knows a spawn that was renamed or moved, among new ones", function()
    local walkers = "local all = world.with('Walker') print(#all, all[1], all[2])"
    game:edit("levels/yard.xml", '<Spawn type="Hero"', '<Spawn type="Box"/><Spawn type="Hero"')
    game:edit("levels/yard.xml", '"chief"', '"boss"')
    game:edit("levels/yard.xml", 'x="300"', 'x="310" name="second"')
    local result = ask(walkers .. " print(world.find('boss') == all[1], world.find('chief'))")
    assert.same({ "2\tWalker#3 'boss'\tWalker#4 'second'\ntrue\tnil\n", "" },
      { result.out, result.err })
  end)

  it("leaves out a global that the game no longer has", function()
    game:edit("game.xml", '<Global type="Keeper"/>', "")
    local result = ask "#world.with('Keeper')"
    assert.equal("0\n", result.out)
    says(result, "Keeper is kept dormant: it is not among the globals")
  end)

  it("says what has gone, and loads the rest", function()
    local mod = harness.folder {
      ["mod.xml"] = '<Mod id="wasps" version="1.0.0"/>',
      ["actors/wasp.xml"] = '<Actor type="Wasp"><Sting/></Actor>',
      ["scripts/sting.lua"] = 'component "Sting" {}',
    }
    game:run("--mod", mod, "--ticks", 100, "--save", save, "--eval",
      "world.data.sting = world.spawn('Wasp', 0, 0):get('Sting') world.find('hero'):add('Sting')")
    local before = harness.read(save)
    game:edit("actors/cast.xml", "<Counter/>", "")
    game:edit("scripts/cast.lua", '"walk",\n  walk =', '"stroll",\n  stroll =')
    game:edit("scripts/cast.lua", '0.3, "walk"', '0.3, "stroll"')
    game:edit("scripts/lib/vector.lua", "return Vector", "return { new = Vector.new }")
    local result =
      ask "world.tick(), world.find('chief'):get('Walker').state, world.data.sting.actor:alive()"
    assert.same({ 0, "100\tstroll\tfalse\n" }, { result.status, result.out })
    says(result, "mod 'wasps' is missing", "Wasp is kept dormant", "component Sting is missing",
      "Gate does not have the component Counter", "state 'walk'")
    assert.equal(before, harness.read(save))
  end)

  it("names the path to what cannot be saved, and keeps the old file", function()
    local before = harness.read(save)
    for lua, path in pairs {
      ["world.find('hero'):get('Bag').items[2] = { use = function() end }"] =
        "'hero', Bag: self.items[2].use is a function",
      ["world.data['a b'] = { [function() end] = 1 }"] =
        'world.data["a b"].<key> is a function',
      ["world.data.o = setmetatable({}, { __call = function() end })"] =
        "world.data.o.<metatable>.__call is a function",
    } do
      local result = game:try("--ticks", 1, "--eval", lua, "--save", save, "--hash")
      assert.equal(1, result.status)
      says(result, path)
      assert.matches("^%x+\n$", result.out)
      assert.equal(before, harness.read(save))
    end
  end)

  it("survives a full disk and a kill while saving", function()
    local before = harness.read(save)
    local fill = "for i = 1, 9999 do world.data[i] = math.random() end"
    for _, limit in ipairs { "trap '' XFSZ; ulimit -f 8", "ulimit -c 0; ulimit -f 8" } do
      local result = harness.exec { "bash", "-c", limit .. '; exec "$@"', "-", harness.binary,
        game.folder, "--headless", "--ticks", 1, "--eval", fill, "--save", save }
      assert.not_equal(0, result.status)
      assert.equal(before, harness.read(save))
    end
  end)

  it("is refused by name if it is damaged, foreign or newer, and the game goes on", function()
    local whole = harness.read(save)
    game:edit("game.xml", 'id="saves"', 'id="other"')
    game:run("--ticks", 1, "--save", save)
    game:edit("game.xml", 'id="other"', 'id="saves"')
    for bytes, cause in pairs {
      [""] = "it is empty",
      [whole:sub(1, -9)] = "it is cut short",
      [whole:sub(1, 99) .. string.char(whole:byte(100) ~ 1) .. whole:sub(101)] =
        "checksum is wrong",
      [whole .. "\n"] = "it was altered",
      ["return os.exit()"] = "it is not a save",
      [whole:sub(1, 8) .. "\9" .. whole:sub(10)] = "it is from a newer Troupe",
      [harness.read(save)] = "it is from another game, 'other'",
    } do
      local slot = game.user_folder .. "/bad.save"
      harness.write(slot, bytes)
      local started = game:try("--load", slot, "--ticks", 1)
      assert.equal(1, started.status)
      says(started, slot .. ": error: cannot load: ", cause)
      local running = game:try("--ticks", 7, "--eval", "world.load('bad')", "--eval",
        "print(world.tick(), #world.saves(), world.with('Keeper')[1]:get('Keeper').heard)")
      assert.equal("7\t0\tload_failed\n", running.out)
      says(running, slot, cause)
    end
  end)

  it("is refused if its level has gone", function()
    os.remove(game.folder .. "/levels/yard.xml")
    says(ask "1", "its level, levels/yard.xml, is missing")
  end)
end)

describe("the user's folder", function()
  it("keeps slots and settings between runs", function()
    local game = Game.copy()
    game:run("--ticks", 30, "--eval", "world.save('one') settings.set('pace', 7)")
    assert.equal("30\t7\n", game:run("--ticks", 1, "--eval", "world.load(world.saves()[1].slot)",
      "--eval", "print(world.tick(), settings.get('pace'))"))
  end)

  it("sets unreadable settings aside", function()
    local game = Game.copy()
    harness.write(game.user_folder .. "/settings", "TROUPEST\9")
    says(game:try("--ticks", 1, "--eval", "settings.set('pace', 7)"), "from a newer Troupe")
    assert.equal("TROUPEST\9", harness.read(game.user_folder .. "/settings.old"))
    assert.equal("7\n", game:run("--ticks", 1, "--eval", "settings.get('pace')"))
  end)

  it("reads the files of format 1", function()
    local game = Game.copy()
    local settings = harness.read(game.folder .. "/fixtures/1.settings")
    harness.write(game.user_folder .. "/settings", settings)
    assert.equal("130\t7\ttrue\t5.0\t80\tZ\n", game:run("--load", game.folder .. "/fixtures/1.save",
      "--ticks", 30, "--eval", [[local data = world.data
        print(world.tick(), data.bag.size, data.bag == world.find("hero"):get("Bag"),
          data.vector:length(), settings.get("pace"), settings.get("keys").jump[1])]]))
  end)
end)
