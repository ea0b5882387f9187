local harness = require "tests.e2e.harness"

local function game(files)
  files["game.xml"] = "<Game/>"
  return harness.folder(files)
end

local function output(files)
  local result = harness.troupe { "run", game(files), "--headless", "--ticks", 1 }
  assert.equal("", result.err)
  return result.out
end

describe("require", function()
  it("gives a module the name that finds it", function()
    assert.equal("both\nboth.init\nfoo\n", output {
      ["scripts/both.lua"] = "print((...))",
      ["scripts/both/init.lua"] = "print((...))",
      ["scripts/foo/init.lua"] = "print((...))",
    })
  end)

  it("finds the standard libraries, and what a script has put in `package`", function()
    assert.equal("true\t/\t7\t8\tA\n", output {
      ["scripts/a.lua"] = "package.loaded[...] = { name = 'A' } require 'b'",
      ["scripts/b.lua"] = "return require 'a'",
      ["scripts/main.lua"] = [[
        package.loaded.seven = 7
        package.preload.eight = function(name) return #name + 3 end
        print(require "string" == string and require "_G" == _G, package.config:sub(1, 1),
          require "seven", require "eight", require "a".name)]],
    })
  end)
end)

describe("a library's file that cannot run", function()
  local function check(main)
    return harness.troupe { "check", game {
      ["scripts/kit/disk.lua"] = "local world = {} world.rects = require 'lfs'",
      ["scripts/kit/folders.lua"] = "return require 'kit.disk'",
      ["scripts/kit/fast.lua"] = "return 1ULL",
      ["scripts/kit/init.lua"] = "return {}",
      ["scripts/main.lua"] = main,
    } }
  end

  it("is only warned of while nothing needs it", function()
    local result = check "require 'kit'"
    assert.equal(0, result.status)
    assert.matches("scripts/kit/disk.lua:1: warning: left out, .*'lfs' not found", result.err)
    assert.not_matches("error:", result.err)
  end)

  it("is an error once the game requires it, through others too", function()
    local result = check "require 'kit.folders'"
    assert.equal(1, result.status)
    assert.matches("scripts/kit/disk.lua:1: error: module 'lfs' not found", result.err)
    assert.not_matches("disk.lua:1: warning", result.err)
  end)

  for _, use in ipairs { 'component "Rat" {}', "world.data.rats = 1" } do
    it("is an error if it has " .. use, function()
      local folder = game { ["scripts/cast/rat.lua"] = "oops() " .. use }
      local result = harness.troupe { "check", folder }
      assert.matches("scripts/cast/rat.lua:1: error: ", result.err)
    end)
  end
end)
