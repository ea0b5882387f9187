-- Installs the build that is under test, by CMake and from its Debian package.
local harness = require "harness"

local build = harness.binary:match("(.*)/")

local function succeed(words)
  local result = harness.exec(words, { cwd = harness.folder() })
  assert.equal(0, result.status, result.err)
  return result
end

local function assert_plays_the_sample(prefix)
  assert.is_true(harness.exists(prefix .. "/share/troupe/examples/emberwell/game.xml"))
  local arguments = { "--headless", "--ticks", 60, "--hash" }
  local installed = succeed { prefix .. "/bin/troupe", table.unpack(arguments) }
  assert.same(harness.troupe(arguments), installed)
  assert.equal("", succeed { prefix .. "/bin/troupe", "check" }.err)
  assert.matches("^%.TH TROUPE 1", succeed { "zcat", prefix .. "/share/man/man1/troupe.1.gz" }.out)
  assert.matches("Lua.org, PUC%-Rio", harness.read(prefix .. "/share/doc/troupe/copyright"))
end

describe("troupe plays the sample from any folder", function()
  it("after cmake --install", function()
    local prefix = harness.temporary()
    succeed { "cmake", "--install", build, "--prefix", prefix }
    assert_plays_the_sample(prefix)
  end)

  it("from its Debian package", function()
    local folder = harness.folder()
    succeed { "cpack", "--config", build .. "/CPackConfig.cmake", "-B", folder,
      "-D", "CPACK_DEBIAN_FILE_NAME=troupe.deb" }
    local needs = succeed { "dpkg-deb", "--field", folder .. "/troupe.deb", "Depends" }.out
    assert.matches("libsdl2-2.0-0", needs, 1, true)
    succeed { "dpkg-deb", "--extract", folder .. "/troupe.deb", folder .. "/root" }
    assert_plays_the_sample(folder .. "/root/usr")
  end)
end)
