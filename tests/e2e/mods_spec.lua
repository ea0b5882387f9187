-- Mods: order, dependencies, patches, zips, containment and live changes.
local harness = require "harness"
local lfs = require "lfs"

local function assert_has(text, part)
  assert(text:find(part, 1, true), ("%q is not in:\n%s"):format(part, text))
end

--- A game with a Rat in a level, and `files` on top.
local function game(files)
  files["game.xml"] = files["game.xml"] or '<Game id="den" start="levels/one.xml"/>'
  files["actors/rat.xml"] = [[
<Actors><Actor type="Rat"><Health max="3"/></Actor><Actor type="King" parent="Rat"/></Actors>]]
  files["levels/one.xml"] = [[
<Level><Spawn type="King" name="king"/><Spawn type="Rat" name="guard"/></Level>]]
  return harness.folder(files)
end

local function run(folder, lua, ...)
  local line = "print(" .. lua .. ")"
  return harness.troupe { folder, "--headless", "--ticks", 1, "--eval", line, ... }
end

--- Adds a mod that prints its id as it loads.
local function add_mod(files, folder, attributes, children)
  files["mods/" .. folder .. "/mod.xml"] = ("<Mod %s>\n%s</Mod>"):format(attributes, children or "")
  files["mods/" .. folder .. "/scripts/" .. folder .. ".lua"] = ("print(%q)"):format(folder)
  return files
end

local function zip(folder, path, what)
  assert.equal(0, harness.exec({ "zip", "-qr", path, what or "." }, { cwd = folder }).status)
  return path
end

local KINGS_MAX = 'world.find("king"):get("Health").max'
local TOUGH = {
  ["mod.xml"] = '<Mod id="tough"><Global type="Banner"/></Mod>',
  ["actors/tough.xml"] = [[
<Actors>
  <Patch type="Rat"><Health max="5"/></Patch>
  <Actor type="Banner" tags="banner"><Banner/></Actor>
  <Patch level="Levels\One.xml"><Remove name="guard"/><Spawn type="Rat" name="spy"/></Patch>
</Actors>]],
  ["scripts/banner.lua"] = 'component "Banner" {}',
}
local TOUGH_FACTS = KINGS_MAX
  .. ', world.find("guard") ~= nil, world.find("spy") ~= nil, world.count("banner")'
local WITH_TOUGH, WITHOUT_TOUGH = "5\tfalse\ttrue\t1", "3\ttrue\tfalse\t0"

describe("a mod", function()
  it("patches prototypes, heirs and levels, and adds globals, from wherever it is", function()
    local mod = harness.folder(TOUGH)
    local flat = zip(mod, harness.temporary(".zip"))
    local wrapped = zip(mod .. "/..", harness.temporary(".zip"), mod:match("[^/]+$"))
    local expected = { status = 0, out = WITH_TOUGH .. "\n", err = "" }
    for _, path in ipairs { mod, flat, wrapped } do
      assert.same(expected, run(game {}, TOUGH_FACTS, "--mod", path))
    end
    local folder = game { ["mods/tough.zip"] = harness.read(flat), ["mods/notes.txt"] = "" }
    assert.same(expected, run(folder, TOUGH_FACTS))
    assert.same(expected, run(folder, TOUGH_FACTS, "--mod", folder .. "/mods/tough.zip"))
    assert.same(expected, run(zip(folder, harness.temporary(".zip")), TOUGH_FACTS))
  end)

  it("loads after its dependencies, and otherwise by id", function()
    local files = add_mod({}, "1", 'id="b" version="1.10"')
    add_mod(files, "2", 'id="a"', '<Depends id="c"/>')
    add_mod(files, "3", 'id="c"', '<Depends id="B" min="1.9"/>')
    add_mod(files, "4", 'id="d"')
    assert.same({ status = 0, out = "1\n3\n2\n4\nend\n", err = "" }, run(game(files), '"end"'))
  end)

  it("is explained and left out if its dependencies or its id are wrong", function()
    local files = add_mod({}, "bugs", 'id="bugs" version="1.9"')
    add_mod(files, "copy", 'id="bugs"')
    add_mod(files, "new", 'id="new"', '<Depends id="bugs" min="1.10"/>')
    add_mod(files, "typo", 'id="typo"', '<Depends id="bug"/>')
    add_mod(files, "heir", 'id="heir"', '<Depends id="typo"/>')
    add_mod(files, "hen", 'id="hen"', '<Depends id="egg"/>')
    add_mod(files, "egg", 'id="egg"', '<Depends id="hen"/>')
    add_mod(files, "odd", 'id="../odd" version="v1"')
    files["mods/bare/actors/a.xml"] = "<Actors/>"
    files["mods/cut.zip"] = "PK\3\4"
    local result = run(game(files), KINGS_MAX)
    assert.same({ 1, "bugs\n3\n" }, { result.status, result.out })
    for _, part in ipairs {
      "the mod in 'mods/copy' is not loaded: the one in 'mods/bugs' already has the id 'bugs'",
      "new:mod.xml:2: error: the mod 'new' is not loaded: it needs 'bugs' 1.10 or later, and the "
        .. "version here is 1.9",
      "it needs the mod 'bug', which is missing (did you mean 'bugs'?)",
      "the mod 'heir' is not loaded: it needs the mod 'typo', which is not loaded",
      "its dependencies are circular: hen -> egg -> hen",
      "odd:mod.xml:1: error: '../odd' cannot be an id",
      "odd:mod.xml:1: error: a version is numbers with dots",
      "'mods/bare' is not a mod: it has no mod.xml",
      "cannot open the mod 'mods/cut.zip': the zip is damaged",
    } do assert_has(result.err, part) end
  end)

  it("replaces the files of what it builds on, but not those of unrelated mods", function()
    local files = { ["scripts/main.lua"] = 'print("game")' }
    for id, children in pairs { a = "", b = "", c = '<Depends id="a"/>' } do
      files["mods/" .. id .. "/mod.xml"] = ('<Mod id="%s">%s</Mod>'):format(id, children)
      files["mods/" .. id .. "/Scripts/Main.lua"] = ("print(%q)"):format(id)
    end
    assert.equal("b\nc\nend\n", run(game(files), '"end"').out)
  end)

  it("is named in its errors and warnings, and its broken patch is left out", function()
    local files = {}
    for _, id in ipairs { "a", "b" } do
      files["mods/" .. id .. "/mod.xml"] = ('<Mod id="%s"/>'):format(id)
      files["mods/" .. id .. "/actors/wasp.xml"] = '<Actor type="Wasp"/>'
      files["mods/" .. id .. "/levels/nest.xml"] = "<Level/>"
    end
    files["mods/b/actors/rat2.xml"] = '<Patch type="Rat"><Health max="9" mx="1"/></Patch>'
    files["mods/b/scripts/bad.lua"] = "\nerror('oh')"
    local folder = game(files)
    local err = harness.troupe { "check", folder }.err
    assert_has(err, "b:actors/wasp.xml:1: warning: the unrelated mods 'a' and 'b' both define")
    assert_has(err, "b:levels/nest.xml: warning: the unrelated mods 'a' and 'b' both have")
    assert_has(err, "b:actors/rat2.xml:1: error: Health has no property 'mx'")
    assert_has(err, "b:scripts/bad.lua:2: error:")
    assert.equal("3\n", run(folder, KINGS_MAX).out)
  end)
end)

describe("a package", function()
  it("reaches no file outside itself, by path or by link #linux", function()
    local outer = harness.folder {
      ["secret.xml"] = '<Level><Actor name="secret"/></Level>', ["secret.lua"] = 'print("secret")',
      ["game/levels/one.xml"] = "<Level/>", ["game/scripts/a.lua"] = "",
    }
    local folder = outer .. "/game"
    assert(lfs.link(outer .. "/secret.lua", folder .. "/scripts/link.lua", true))
    assert(lfs.link(outer, folder .. "/levels/up", true))
    for _, path in ipairs { "../secret.xml", "levels\\..\\..\\secret.xml", outer .. "/secret.xml",
      "levels/up/secret.xml" } do
      local result = harness.troupe { folder, "--headless", "--ticks", 1, "--eval",
        ("pcall(world.load_level, %q)"):format(path), "--eval", 'print(world.find("secret"))' }
      assert.matches("nil\n$", result.out)
      assert.is_nil(result.out:find("^secret"))
      assert_has(result.err, "scripts/link.lua: warning: not read: a symbolic link")
    end
  end)

  local function refusal(bytes)
    local path = harness.temporary(".zip")
    harness.write(path, bytes)
    local result = run(game {}, KINGS_MAX, "--mod", path)
    assert.same({ 1, "3\n" }, { result.status, result.out })
    return result.err
  end

  it("is turned on by the name that it has in mods/", function()
    local files = { ["game.xml"] = '<Game start="levels/one.xml" mods="off"/>' }
    for path, text in pairs(TOUGH) do files["mods/tough/" .. path] = text end
    local result = run(game(files), TOUGH_FACTS, "--mod", "tough")
    assert.same({ status = 0, out = WITH_TOUGH .. "\n", err = "" }, result)
  end)

  it("has levels that info can read", function()
    local mod = harness.folder {
      ["mod.xml"] = '<Mod id="m"/>', ["levels/two.xml"] = "<Level><Tiles>###</Tiles></Level>",
    }
    assert_has(harness.troupe { "info", game {}, "levels/two.xml", "--mod", mod }.out, "cells: 3")
  end)

  it("loads from a zip however its archiver spelt the paths", function()
    local function loads(folder, respell)
      local files = { ["README.txt"] = "" }
      for path, text in pairs(TOUGH) do files[folder .. path] = text end
      local path = zip(harness.folder(files), harness.temporary(".zip"))
      harness.write(path, (respell(harness.read(path))))
      local result = run(game {}, TOUGH_FACTS, "--mod", path)
      assert.same({ status = 0, out = WITH_TOUGH .. "\n", err = "" }, result)
    end
    loads("", function(bytes) return bytes:gsub("actors/t", "actors\\t") end)
    loads("tough-1.0/tough/", tostring)
    loads("Q/", function(bytes) return bytes:gsub("Q/([mas][oc])", "./%1"):gsub("Q/UT", "./UT") end)
  end)

  it("is refused as a zip with an unusual compression", function()
    local mod = harness.folder { ["mod.xml"] = '<Mod id="m"/>' }
    local bytes = harness.read(zip(mod, harness.temporary(".zip")))
    assert_has(refusal((bytes:gsub("(PK\1\2......)..", "%1\12\0"))), "the ordinary method, Deflate")
  end)

  it("removes every actor of a name, and may then place another of it", function()
    local files = { ["actors/swap.xml"] = [[<Patch level="levels/one.xml">
      <Spawn type="Rat" name="guard"/><Remove name="guard"/><Spawn type="King" name="guard"/>
      <Remove name="kong"/></Patch>]] }
    local result = run(game(files), 'world.count(), world.find("guard"):type()')
    assert.equal("2\tKing\n", result.out)
    assert_has(result.err, "no actor named 'kong' to remove (did you mean 'king'?)")
  end)

  it("may remove an actor that another mod has removed", function()
    local files = add_mod({}, "a", 'id="a"')
    files["actors/cut.xml"] = '<Patch level="levels/one.xml"><Remove name="guard"/></Patch>'
    files["mods/a/actors/a.xml"] = files["actors/cut.xml"]
    assert.equal("", harness.troupe { "check", game(files) }.err)
  end)

  it("is refused as a zip with an entry that leads outside", function()
    local mod = harness.folder { ["mod.xml"] = '<Mod id="m"/>', ["up/a.lua"] = "" }
    local bytes = harness.read(zip(mod, harness.temporary(".zip")))
    assert_has(refusal((bytes:gsub("up/", "../"))), "an entry's path leads outside it")
  end)

  it("is refused as a zip that inflates past a limit", function()
    local files = { ["mod.xml"] = '<Mod id="m"/>' }
    for i = 1, 5 do files["assets/" .. i] = ("x"):rep(54321) end
    local bytes = harness.read(zip(harness.folder(files), harness.temporary(".zip")))
    local function claiming(size)
      return (bytes:gsub(("<I4"):pack(54321), function() return ("<I4"):pack(size) end))
    end
    assert_has(refusal(claiming(300 << 20)), "inflates past the limit of 256 MiB for one file")
    assert_has(refusal(claiming(250 << 20)), "it inflates past the limit of 1024 MiB")
  end)
end)

describe("a running game", function()
  local function with_tough(files)
    for path, text in pairs(TOUGH) do files["mods/tough/" .. path] = text end
    return game(files)
  end

  it("follows the player's choice of mods, and later runs keep it", function()
    local folder = with_tough(add_mod({
      ["game.xml"] = '<Game id="den" start="levels/one.xml" mods="off"/>',
    }, "extra", 'id="extra"', '<Depends id="tough"/>'))
    local options = { env = { XDG_DATA_HOME = harness.folder() } }
    local first <close> = harness.start({ folder, "--headless" }, options)
    assert.equal(WITHOUT_TOUGH, first:ask(TOUGH_FACTS))
    first:send('mods.set_enabled("extra", true)')
    first:wait_until(TOUGH_FACTS, WITH_TOUGH)
    assert.equal("", first:stop().err)

    local second <close> = harness.start({ folder, "--headless" }, options)
    assert.equal(WITH_TOUGH, second:ask(TOUGH_FACTS))
    second:send('mods.set_enabled("tough", false)')
    second:wait_until(TOUGH_FACTS, WITHOUT_TOUGH)
    assert.equal("extra\tfalse", second:ask("mods.list()[1].id, mods.list()[1].enabled"))
    assert.equal("", second:stop().err)
  end)

  it("takes in a mod that is added, edited, replaced by a zip and removed", function()
    local folder = game {}
    local process <close> = harness.start { folder, "--headless" }
    assert.equal(WITHOUT_TOUGH, process:ask(TOUGH_FACTS))
    assert(lfs.mkdir(folder .. "/mods"))
    assert(os.rename(harness.folder(TOUGH), folder .. "/mods/tough"))
    process:wait_until(TOUGH_FACTS, WITH_TOUGH)
    harness.edit(folder .. "/mods/tough/actors/tough.xml", 'max="5"', 'max="7"')
    process:wait_until(KINGS_MAX, 7)
    local moved = harness.temporary()
    assert(os.rename(folder .. "/mods/tough", moved))
    process:wait_until(TOUGH_FACTS, WITHOUT_TOUGH)
    assert(os.rename(zip(moved, harness.temporary(".zip")), folder .. "/mods/tough.zip"))
    process:wait_until(KINGS_MAX, 7)
    local older = zip(harness.folder(TOUGH), harness.temporary(".zip"))
    assert(os.rename(older, folder .. "/mods/tough.zip"))
    process:wait_until(TOUGH_FACTS, WITH_TOUGH)
    assert(os.remove(folder .. "/mods/tough.zip"))
    process:wait_until(TOUGH_FACTS, WITHOUT_TOUGH)
    assert.equal("", process:stop().err)
  end)
end)

describe("the sample's example mods", function()
  for _, id in ipairs { "wasps", "easy-going", "crypt" } do
    it(id .. " passes its tests, and is off until chosen", function()
      local result = harness.troupe { "test", "--mod", "mods/" .. id }
      assert.same({ 0, "" }, { result.status, result.err }, result.out)
      assert.equal("false\n", run(harness.root, ("mods.loaded(%q)"):format(id)).out)
    end)
  end
end)
