-- troupe new, api and pack, with the real editors' tools, and the manual's reference.
local harness = require "harness"

local function assert_has(text, part)
  assert(text:find(part, 1, true), ("%q is not in:\n%s"):format(part, text))
end

--- Runs troupe in a folder, expects no complaint, and returns what it printed.
local function troupe(folder, ...)
  local result = harness.troupe({ ... }, { cwd = folder })
  assert.same({ 0, "" }, { result.status, result.err }, result.out)
  return result.out
end

local function new_game()
  local folder = harness.folder()
  troupe(folder, "new", "game", "reef")
  return folder .. "/reef"
end

describe("troupe new", function()
  it("writes a game, a mod and enemies that pass check and test, and play", function()
    local game = new_game()
    troupe(game, "new", "enemy", "cave bat")
    troupe(game, "new", "mod", "slimes")
    troupe(game, "new", "enemy", "Blob", "--mod", "slimes")
    troupe(game, "check", "--mod", "slimes")
    assert_has(troupe(game, "test"), "CaveBat hops")
    assert_has(troupe(game, "test", "--mod", "slimes"), "SlimesBlob hops")
    assert.equal("2\n", troupe(game, "--mod", "slimes", "--headless", "--ticks", 300,
      "--eval", 'world.count("enemy")'))
  end)

  for _, template in ipairs { "platformer", "top-down", "empty" } do
    it("writes the template " .. template .. ", which passes check and test", function()
      local folder = harness.folder()
      troupe(folder, "new", "game", "reef", "--template", template)
      assert.equal("", troupe(folder, "check", "reef"))
      assert_has(troupe(folder, "test", "reef"), " 0 failed")
      assert.equal(template == "platformer", harness.exists(folder .. "/reef/actors/hopper.xml"))
    end)
  end

  it("writes an enemy that comes for the hero of a top-down game", function()
    local folder = harness.folder()
    troupe(folder, "new", "game", ".", "--template", "top-down")
    troupe(folder, "new", "enemy", "Imp")
    harness.write(folder .. "/tests/visit_test.lua", [[test("an imp hurts the hero", function(t)
      t:level '<Level><Spawn type="Hero" x="0" y="0"/><Spawn type="Imp" x="60" y="90"/></Level>'
      t:step_until(function() return #t:events("hurt") > 0 end)
    end)]])
    assert_has(troupe(folder, "test"), " 0 failed")
  end)

  it("refuses an unknown template, and one for a mod", function()
    for kind, cause in pairs { game = "platformer, top-down and empty", mod = "only for a new" } do
      local folder = harness.folder()
      local result = harness.troupe({ "new", kind, "reef", "--template", "rpg" }, { cwd = folder })
      assert.equal(2, result.status)
      assert_has(result.err, cause)
      assert.is_false(harness.exists(folder .. "/reef"))
    end
  end)

  it("never overwrites, and then writes nothing at all", function()
    local folder = harness.folder { ["reef/tests/game_test.lua"] = "mine" }
    local result = harness.troupe({ "new", "game", "reef" }, { cwd = folder })
    assert.equal(1, result.status)
    assert_has(result.err, "reef/tests/game_test.lua exists already")
    assert.equal("mine", harness.read(folder .. "/reef/tests/game_test.lua"))
    assert.is_false(harness.exists(folder .. "/reef/game.xml"))
    result = harness.troupe({ "new", "enemy", "player" }, { cwd = new_game() })
    assert_has(result.err, "the prototype 'Player' exists already")
  end)

  it("names a game in the current folder after it", function()
    local folder = harness.folder { ["Deep Reef/notes.txt"] = "" } .. "/Deep Reef"
    troupe(folder, "new", "game", ".")
    assert_has(harness.read(folder .. "/game.xml"), 'id="deep-reef" title="Deep Reef"')
  end)

  it("keeps odd names as text #linux", function()
    local game = new_game()
    for _, name in ipairs { [[L'été "chaud" & <co> %s]], "9 lives", "__Name__" } do
      troupe(game, "new", "mod", name)
      troupe(game, "test", "--mod", name)
      assert.equal(name .. "\n", troupe(game, "--mod", name, "--headless", "--ticks", 1,
        "--eval", "print(mods.list()[1].title)"))
    end
  end)

  it("refuses other names with the reason", function()
    local game = new_game()
    for _, case in ipairs {
      { "mod", "日本", "needs a letter" }, { "mod", "a\nb", "control characters" },
      { "mod", "", "needs a letter" }, { "mod", "std", "standard library" },
      { "game", "..", "starts with a dot" }, { "enemy", 'a"b', "Lua name" },
      { "enemy", "Crâbe", "Lua name" }, { "boss", "x", "a game, a mod or an enemy" },
    } do
      local result = harness.troupe({ "new", case[1], case[2] }, { cwd = game })
      assert.equal(2, result.status)
      assert_has(result.err, case[3])
    end
  end)
end)

describe("troupe api", function()
  it("lets lua-language-server flag a misspelt property, and nothing else", function()
    if not harness.has_program("lua-language-server") then
      return pending("skipped, as lua-language-server is not on PATH")
    end
    local game = new_game()
    troupe(game, "api")
    harness.write(game .. "/scripts/typos.lua", [[
print(world.spawn("Hopper"):get("Mover").on_grund)
print(world.spawn("Hopper"):get("Health").max + world.cuont())
require("std.lib.level_plan").new():xlm()]])
    harness.edit(game .. "/scripts/hopper.lua", "self.hop_speed", "self.hop_sped")
    local scratch = harness.folder()
    local result = harness.exec { "lua-language-server", "--check", game, "--checklevel=Warning",
      "--logpath=" .. scratch, "--metapath=" .. scratch }
    for _, name in ipairs { "on_grund", "cuont", "xlm", "hop_sped" } do
      assert_has(result.out, ("Undefined field `%s`"):format(name))
    end
    assert_has(result.out, "4 problems found")
  end)

  it("lets xmllint pass the sample's files, and fail wrong ones", function()
    local editor = harness.temporary()
    troupe(harness.root, "api", "--output", editor)
    local function validate(files)
      local schema = harness.quote(editor .. "/troupe.xsd")
      return harness.exec { "sh", "-c", ("xmllint --noout --schema %s %s"):format(schema, files) }
    end
    local result = validate("game.xml $(find actors levels mods -name '*.xml')")
    assert.equal(0, result.status, result.err)
    for component, status in pairs {
      ['<ActorRenderComponent><Image>A</Image></ActorRenderComponent>'] = 0,
      ['<PickupComponent scoreValue="100"/>'] = 0,
      ['<Patrol sped="1"/>'] = 3, ['<Patrol speed="-1"/>'] = 3, ['<Patrl/>'] = 3,
      ['<Trigger type="oval"/>'] = 3, ['<Animation><Clip fps="x"/></Animation>'] = 3,
    } do
      local folder = harness.folder { ["a.xml"] = '<Actor type="A">' .. component .. "</Actor>" }
      assert.equal(status, validate(folder .. "/a.xml").status, component)
    end
  end)

  it("gives Tiled the prototypes, with their properties", function()
    local game = new_game()
    troupe(game, "api")
    assert_has(harness.read(game .. "/editor/objecttypes.xml"),
      '<property name="HopperBrain.sight" type="float" default="200"/>')
  end)

  it("leaves the user's settings alone", function()
    local game = harness.folder { [".luarc.json"] = "{}", ["game.xml"] = "<Game/>" }
    troupe(game, "api")
    assert.equal("{}", harness.read(game .. "/.luarc.json"))
  end)
end)

describe("troupe pack", function()
  it("writes a mod's zip, the same each time, which passes its tests", function()
    local game = new_game()
    troupe(game, "new", "mod", "slimes")
    troupe(game, "api", "--mod", "slimes")
    harness.write(game .. "/slimes/scripts/notes.lua~", "")
    assert.equal("slimes-0.1.0.zip\n", troupe(game, "pack", "slimes"))
    troupe(game, "pack", "--mod", "slimes", "--output", "again.zip")
    assert.equal(harness.read(game .. "/slimes-0.1.0.zip"), harness.read(game .. "/again.zip"))
    local listing = harness.exec { "unzip", "-t", game .. "/again.zip" }
    assert.equal(0, listing.status)
    assert.is_nil(listing.out:find("editor") or listing.out:find("~"))
    troupe(game, "test", "--mod", "again.zip")
  end)

  it("writes a game that runs from anywhere, with its mods and without the tools #linux", function()
    local game = new_game()
    troupe(game, "new", ".", "mod", "slimes")
    troupe(game, "new", "mod", "draft")
    harness.write(game .. "/maps/two.xml", '<Level><Actor name="far"/></Level>')
    assert.equal("dist/reef/reef\n", troupe(game, "pack"))
    local moved = harness.temporary(" é")
    assert(os.rename(game .. "/dist/reef", moved))
    assert.is_false(harness.exists(moved .. "/game/tests"))
    assert.is_false(harness.exists(moved .. "/game/draft"))
    local result = harness.exec({ moved .. "/reef", "--headless", "--ticks", 30, "--level",
      "maps/two.xml", "--eval", 'print(world.find("far") ~= nil, mods.loaded("slimes"))' },
      { cwd = "/", stdin = 'print("console")\n' })
    assert.same({ status = 0, out = "true\ttrue\n", err = "" }, result)
  end)

  it("names a zipped game with no id after its zip #linux", function()
    local folder = harness.folder { ["actors/a.xml"] = "<Actors/>" }
    assert.equal(0, harness.exec({ "zip", "-qr", "cove.zip", "actors" }, { cwd = folder }).status)
    assert.equal("dist/cove/cove\n", troupe(folder, "pack", "cove.zip"))
  end)

  it("does not write a zip over another kind of file", function()
    local folder = harness.folder { ["m/mod.xml"] = '<Mod id="m"/>' }
    local result = harness.troupe({ "pack", "m", "--output", "m/mod.xml" }, { cwd = folder })
    assert.same({ 2, '<Mod id="m"/>' }, { result.status, harness.read(folder .. "/m/mod.xml") })
  end)

  it("tells players each library that the program needs #linux", function()
    local game = new_game()
    troupe(game, "pack")
    local readme = harness.read(game .. "/dist/reef/README.txt")
    local needed = harness.exec { "readelf", "--dynamic", game .. "/dist/reef/reef" }.out
    assert_has(needed, "[libc.so")
    for library in needed:gmatch("%[(lib.-)%]") do
      if not library:find("san%.so") then assert_has(readme, library) end
    end
  end)

  it("writes nothing for a game with an error", function()
    local game = new_game()
    harness.write(game .. "/levels/unused.xml", "<Level><Spawn type='Nobody'/></Level>")
    assert.equal(1, harness.troupe({ "pack" }, { cwd = game }).status)
    assert.is_false(harness.exists(game .. "/dist"))
  end)
end)

describe("the manual", function()
  it("has a reference that is up to date", function()
    local fresh = harness.folder()
    local result = harness.exec { "lua5.4", "docs/reference.lua", fresh }
    assert.same({ 0, "" }, { result.status, result.err })
    for _, page in ipairs { "/reference-api.md", "/reference-components.md" } do
      assert(harness.read(fresh .. page) == harness.read("docs" .. page),
        "docs" .. page .. " is stale; run: lua5.4 docs/reference.lua")
    end
  end)

  it("has a man page with every command and option", function()
    local page = harness.read("docs/troupe.1.in"):gsub("\\%-", "-")
    for command in troupe(harness.root, "--help"):gmatch("\n  (%l+)") do
      assert.matches('\n%.BI? "?' .. command, page)
      for option in troupe(harness.root, command, "--help"):gmatch("\n  (%-%-[%l-]+)") do
        assert_has(page, option)
      end
    end
  end)
end)
