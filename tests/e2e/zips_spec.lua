-- Zips as archivers really write them, and damaged ones.
local harness = require "harness"

local MOD = '<Mod id="m"/>'
local COMPOSED, DECOMPOSED = "caf\u{e9}", "cafe\u{301}"

local function zip(folder, options)
  local path = harness.temporary(".zip")
  local result = harness.exec({ "zip", "-qr" .. (options or ""), path, "." }, { cwd = folder })
  assert.equal(0, result.status)
  return path
end

local function play(mod)
  return harness.troupe { harness.folder { ["game.xml"] = "<Game/>" }, "--mod", mod, "--headless",
    "--ticks", 1 }
end

describe("a zip", function()
  it("with a changed byte does not run the changed script", function()
    local path = zip(harness.folder { ["mod.xml"] = MOD, ["scripts/a.lua"] = "print(100)" }, "0")
    assert.equal("100\n", play(path).out)
    harness.edit(path, "print(100)", "print(900)")
    local result = play(path)
    assert.same({ 1, "" }, { result.status, result.out })
    assert.matches("m:scripts/a.lua: error: cannot be read: its zip is damaged",
      result.err, 1, true)
  end)

  it("with a symbolic link loses only that link, as a folder does #linux", function()
    local folder = harness.folder { ["mod.xml"] = MOD, ["scripts/a.lua"] = "print(1)" }
    for link, target in pairs { ["scripts/b.lua"] = "a.lua", lost = "../nowhere" } do
      assert.equal(0, harness.exec({ "ln", "-s", target, folder .. "/" .. link }).status)
    end
    local result = play(zip(folder, "y"))
    assert.same(play(folder), result)
    assert.same({ 0, "1\n" }, { result.status, result.out })
    assert.matches("m:scripts/b.lua: warning: not read: a symbolic link", result.err, 1, true)
  end)

  it("that pack wrote has every name that the folder had", function()
    local files = { ["mod.xml"] = MOD }
    for _, name in ipairs { "a:b", "c d", "e%s", "\u{65e5}\u{672c}", COMPOSED } do
      files["scripts/" .. name .. ".lua"] = ("print(%q)"):format(name)
    end
    local folder, packed = harness.folder(files), harness.temporary(".zip")
    local game = harness.folder { ["game.xml"] = "<Game/>" }
    assert.equal(0, harness.troupe { "pack", game, "--mod", folder, "--output", packed }.status)
    assert.equal(5, select(2, play(packed).out:gsub("\n", "")))
    assert.same(play(folder), play(packed))
  end)

  it("with a password is refused, with what to do", function()
    local result = play(zip(harness.folder { ["mod.xml"] = MOD }, "Psecret"))
    assert.matches("it is encrypted", result.err, 1, true)
  end)

  it("that inflates to a huge XML file names that file", function()
    local huge = "<Actors>" .. ("<a/>"):rep(50 << 20) .. "</Actors>"
    local result = play(zip(harness.folder { ["mod.xml"] = MOD, ["actors/huge.xml"] = huge }, "1"))
    assert.equal(1, result.status)
    assert.matches("m:actors/huge.xml:1: error: the file has more than 5,000,000 elements",
      result.err, 1, true)
  end)
end)

describe("a name with an accent", function()
  local PICTURE = harness.read(harness.root .. "/assets/std/claw/coin.png")

  local function files_named(stored, written)
    return {
      ["mod.xml"] = MOD,
      ["assets/" .. stored .. "/" .. stored .. ".png"] = PICTURE,
      ["actors/a.xml"] = ('<Actor type="A"><Render image="%s/%s"/></Actor>')
        :format(written, written),
      ["scripts/lib/" .. stored .. ".lua"] = "return 7",
      ["scripts/a.lua"] = ("assert(require(%q) == 7)"):format("lib." .. written),
    }
  end

  local function assert_found(mod)
    local game = harness.folder { ["game.xml"] = "<Game/>" }
    local result = harness.troupe { "check", game, "--mod", mod }
    assert.same({ 0, "" }, { result.status, result.err })
  end

  it("is found whether or not the accent is apart from its letter, and in any case", function()
    local names = { [DECOMPOSED] = COMPOSED, [COMPOSED] = DECOMPOSED, ["CAF\u{c9}"] = COMPOSED }
    for stored, written in pairs(names) do
      local folder = harness.folder(files_named(stored, written))
      assert_found(folder)
      assert_found(zip(folder))
    end
  end)

  it("is found in a zip that has it in the code page of DOS, as Windows writes it", function()
    assert_found(zip(harness.folder(files_named("caf\x82", COMPOSED))))
  end)
end)
