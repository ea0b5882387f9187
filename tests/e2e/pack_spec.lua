-- troupe pack --target, on stand-in runtimes. tests/targets runs the real ones.
local harness = require "harness"

local RUNTIMES = {
  ["runtimes/linux/troupe"] = "#!/bin/sh\necho the runtime\n",
  ["runtimes/linux/LICENSES.txt"] = "notices",
  ["runtimes/web/index.html"] = "<title>{{title}}</title><p>{{id}} {{version}} {{developer_tools}}",
  ["runtimes/web/tools.ttf"] = "",
  ["runtimes/windows/troupe.exe"] = "MZ, and nothing more",
}

local function installed(files)
  local program = harness.folder(files) .. "/troupe"
  assert.equal(0, harness.exec { "cp", harness.binary, program }.status)
  return program
end

local troupe = installed(RUNTIMES)
local game

before_each(function()
  game = harness.folder {
    ["game.xml"] = '<Game id="reef" title="R&amp;D &lt;{{id}}>" version="2.1" icon="coin"/>',
    ["assets/coin@14x7.png"] = harness.read(harness.root .. "/assets/std/claw/coin.png"),
    ["scripts/deep/a.lua"] = 'print("playing")',
    ["mods/m/mod.xml"] = '<Mod id="m"/>',
  }
end)

local function pack(...)
  return harness.exec({ troupe, "pack", ... }, { cwd = game })
end

local function read(path) return harness.read(game .. "/" .. path) end
local function exists(path) return harness.exists(game .. "/" .. path) end

describe("troupe pack --target", function()
  it("writes a folder, and a zip that unpacks to the same and can be run", function()
    assert.same({ status = 0, out = "dist/reef-linux/reef\ndist/reef-linux.zip\n", err = "" },
      pack("--target", "linux"))
    local unpacked = harness.temporary()
    harness.exec { "unzip", game .. "/dist/reef-linux.zip", "-d", unpacked }
    local diff = harness.exec { "diff", "-r", "-x", ".*", game .. "/dist/reef-linux", unpacked }
    assert.same({ 0, "" }, { diff.status, diff.out })
    assert.equal("the runtime\n", harness.exec { unpacked .. "/reef" }.out)
    assert.equal("notices", read("dist/reef-linux/LICENSES.txt"))
    assert.matches("^R&D <{{id}}> 2.1\n", read("dist/reef-linux/README.txt"))
    assert.matches("PNG 256x256", harness.exec { "identify", unpacked .. "/icon.png" }.out)
  end)

  it("writes a page in which the title stays text, beside a zip of the game", function()
    assert.equal("site/index.html\nsite.zip\n", pack("--target", "web", "--output", "site/").out)
    assert.equal("<title>R&amp;D &lt;{{id}}&gt;</title><p>reef 2.1 false",
      read("site/index.html"))
    local played = harness.troupe { game .. "/site/game.zip", "--headless", "--ticks", 1,
      "--eval", 'mods.loaded("m")' }
    assert.same({ status = 0, out = "playing\ntrue\n", err = "" }, played)
  end)

  it("leaves the tools on only when asked", function()
    pack("--target", "linux")
    assert.matches('developer_tools="false"', read("dist/reef-linux/game/game.xml"))
    pack("--target", "linux", "--developer-tools")
    assert.matches('developer_tools="true"', read("dist/reef-linux/game/game.xml"))
    pack("--target", "web")
    assert.is_false(exists("dist/reef-web/tools.ttf"))
    pack("--target", "web", "--developer-tools")
    assert.is_true(exists("dist/reef-web/tools.ttf"))
  end)

  it("replaces what it wrote before, and nothing else", function()
    pack("--target", "linux")
    harness.write(game .. "/dist/reef-linux/game/mods/mine.zip", "mine")
    assert(os.rename(game .. "/scripts/deep/a.lua", game .. "/scripts/b.lua"))
    assert.equal(0, pack("--target", "linux").status)
    assert.is_false(exists("dist/reef-linux/game/scripts/deep"))
    assert.is_true(exists("dist/reef-linux/game/scripts/b.lua"))
    assert.equal("mine", read("dist/reef-linux/game/mods/mine.zip"))
  end)

  it("writes nothing where a file of someone else's is in the way", function()
    for _, path in ipairs { "out/game/game.xml", "out.zip" } do
      harness.write(game .. "/" .. path, "<Game/>")
      local result = pack("--target", "linux", "--output", "out")
      assert.matches(path .. " is there already", result.err, 1, true)
      assert.same({ 1, "<Game/>", false }, { result.status, read(path), exists("out/reef") })
      assert(os.remove(game .. "/" .. path))
    end
  end)

  it("removes nothing outside its folder, whatever its list says", function()
    harness.write(game .. "/out/.troupe-pack", "../game.xml\ngame/../../game.xml\n")
    harness.write(game .. "/out/game/other", "")
    assert.equal(0, pack("--target", "linux", "--output", "out").status)
    assert.is_true(exists("game.xml"))
  end)

  it("says what is wrong with a target or its runtime", function()
    assert.matches("linux, windows or web, not 'mac'", pack("--target", "mac").err, 1, true)
    assert.matches("the runtime for windows is damaged", pack("--target", "windows").err, 1, true)
    local result = harness.exec({ installed {}, "pack", "--target", "web" }, { cwd = game })
    assert.matches("there is no runtime in .*/runtimes/web", result.err)
    assert.is_false(exists("dist"))
  end)
end)

it("a copy of this program is packed with the licences of what it holds", function()
  assert.equal(0, pack().status)
  for _, library in ipairs { "Lua", "Chipmunk2D", "musl" } do
    assert.matches("==== " .. library .. " [^=]*====\n[^=]*Copyright",
      read("dist/reef/LICENSES.txt"))
  end
end)
