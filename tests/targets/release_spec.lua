-- The releases, unpacked from their archives and used as a maker would use them.
local harness = require "harness"
local targets = require "tests.targets.targets"

local function succeed(words, options)
  local result = targets.exec(words, options)
  assert.equal(0, result.status, result.out .. result.err)
  return result.out
end

local function unpacked(archive)
  local folder = harness.folder()
  succeed({ "cmake", "-E", "tar", "xf", archive }, { cwd = folder })
  return folder
end

local function program_of_release(system, archive_ending, name)
  local release = targets.release(system)
  return ("%s/%s/%s"):format(unpacked(release .. archive_ending), release:match("[^/]+$"), name)
end

local TROUPE = {
  linux = program_of_release("linux", ".tar.gz", "troupe"),
  windows = program_of_release("windows", ".zip", "troupe.exe"),
}
local PLAY = { "--headless", "--ticks", 120, "--hash" }
local SAMPLE_HASH = harness.troupe { harness.root, table.unpack(PLAY) }.out

local function play(program)
  return succeed({ program, table.unpack(PLAY) }, { cwd = harness.folder() })
end

--- Packs a game, and gives the folder that its zip unpacks to.
local function packed(system, target, game)
  local folder = harness.folder()
  succeed({ TROUPE[system], "pack", game or harness.root, "--target", target, "--output", "out" },
    { cwd = folder })
  return unpacked(folder .. "/out.zip")
end

for system, troupe in pairs(TROUPE) do
  describe("the release for " .. system, function()
    it("plays its sample, and has the manual", function()
      assert.equal(SAMPLE_HASH, play(troupe))
      assert.is_true(harness.exists(troupe:match(".*/") .. "docs/shipping.md"))
    end)

    it("has the second sample, and packs it for the web", function()
      local game = troupe:match(".*/") .. "examples/emberwell"
      local hash = harness.troupe { harness.root .. "/examples/emberwell", table.unpack(PLAY) }.out
      local folder = packed(system, "web", game)
      assert.equal(hash, harness.troupe { folder .. "/game.zip", table.unpack(PLAY) }.out)
    end)

    it("packs the sample for Linux", function()
      assert.equal(SAMPLE_HASH, play(packed(system, "linux") .. "/saltpaw"))
    end)

    it("packs the sample for Windows", function()
      assert.equal(SAMPLE_HASH, play(packed(system, "windows") .. "/saltpaw.exe"))
    end)

    it("packs the sample for the web", function()
      local folder = packed(system, "web")
      assert.matches("<title>Saltpaw", harness.read(folder .. "/index.html"))
      assert.equal(SAMPLE_HASH, harness.troupe { folder .. "/game.zip", table.unpack(PLAY) }.out)
    end)
  end)
end

describe("the runtime for Linux", function()
  local program = targets.runtimes .. "/linux/troupe"

  it("needs only glibc, and nothing newer than 2.28", function()
    local headers = succeed { "objdump", "--private-headers", program }
    assert.matches("NEEDED +libc%.so", headers)
    for name in headers:gmatch("NEEDED +([%w-]+)") do
      assert.matches(name .. " ", "libc libm libdl libpthread librt ld-linux-x86-64 ", 1, true)
    end
    for minor in headers:gmatch("GLIBC_2%.(%d+)") do
      assert.is_true(tonumber(minor) <= 28, minor)
    end
  end)

  it("can load each kind of window and sound system", function()
    local bytes = harness.read(program)
    for _, name in ipairs { "X11", "wayland-client", "asound", "pulse-simple" } do
      assert.truthy(bytes:find("lib" .. name .. ".so", 1, true), name)
    end
  end)
end)

describe("a game packed for Windows", function()
  local function game_with(files)
    files["game.xml"] = '<Game id="reef" title="Réef 🐟" version="v2.10 beta" icon="std/claw/coin"/>'
    return harness.folder(files)
  end

  it("opens no console, needs only Windows' own libraries, and shows what it is", function()
    local program = packed("linux", "windows", game_with {}) .. "/reef.exe"
    local headers = succeed { "objdump", "--private-headers", program }
    assert.matches("Subsystem%s+00000002", headers)
    assert.is_nil(headers:match("DLL Name: (lib%S+)"))

    local resources = succeed { "x86_64-w64-mingw32-windres", "--input", program, "-O", "rc" }
    assert.matches("FILEVERSION 2, 10, 0, 0", resources, 1, true)
    assert.matches('"ProductVersion", "v2.10 beta"', resources, 1, true)
    assert.matches('"ProductName", L"R\\351ef \\xd83d\\xdc1f"', resources, 1, true)

    local icon = harness.temporary(".ico")
    succeed { "wrestool", "--extract", "--type=14", "--output", icon, program }
    assert.equal("16 32 48 64 256 ", succeed { "identify", "-format", "%w ", icon })
  end)

  it("may not have a name that Windows cannot hold", function()
    for _, name in ipairs { "scripts/a:b.lua", "scripts/Aux.lua", "assets/com1", "assets/a./b" } do
      local game = game_with { [name] = "" }
      local result = harness.exec({ TROUPE.linux, "pack", "--target", "windows" }, { cwd = game })
      assert.matches("Windows cannot hold 'game/" .. name, result.err, 1, true)
      assert.is_false(harness.exists(game .. "/dist"))
    end
  end)
end)

it("each runtime has its libraries' notices, and none is the LGPL", function()
  for _, target in ipairs(targets.names) do
    local notices = harness.read(("%s/%s/LICENSES.txt"):format(targets.runtimes, target))
    for library in ("Lua Chipmunk2D musl sdl xml2 zip freetype opus"):gmatch("%S+") do
      assert.matches("==== " .. library .. " ", notices, 1, true)
    end
    assert.is_nil(notices:find("LGPL") or notices:lower():find("lesser general public"), target)
  end
end)
