-- A game may have taken any name, or any path, that the standard library has.
local harness = require "harness"

local function check(files)
  files["game.xml"] = '<Game id="own"/>'
  local result = harness.troupe { "check", harness.folder(files) }
  return result.status == 0 and result.err or result.out .. result.err
end

describe("a game's own component", function()
  for _, name in ipairs { "Menu", "Interface", "Light", "Effect", "CrowdMember" } do
    it("takes the name " .. name, function()
      assert.equal("", check {
        ["scripts/mine.lua"] = ('component "%s" { props = { own = 1 } }'):format(name),
        ["actors/mine.xml"] = ('<Actor type="Mine"><%s own="2"/></Actor>'):format(name),
      })
    end)
  end

  it("takes the path of a standard one that the standard screens use", function()
    assert.equal("", check { ["scripts/std/feel/menu.lua"] = 'return component "Menu" {}' })
  end)
end)
