-- Where a mistake is reported, when it comes to light inside the standard library.
local harness = require "harness"

local function first_error(statement)
  local folder = harness.folder {
    ["game.xml"] = '<Game id="slip"><Global type="Host"/></Game>',
    ["actors/host.xml"] = '<Actor type="Host"><Host/></Actor>',
    ["scripts/host.lua"] = ([[local Host = component "Host" {}
      Host.states = { initial = "busy", busy = { run = function()
        %s
      end } }]]):format(statement),
  }
  return harness.troupe({ folder, "--headless", "--ticks", 3 }).err:match("[^\n]*")
end

describe("a mistake in a call of the standard library", function()
  for statement, cause in pairs {
    ['require("std.lib.ui").show("Shp")'] = "unknown prototype 'Shp'",
    ['require("std.lib.dialogue").say("Hello", { box = "Bx" })'] = "unknown prototype 'Bx'",
    ['require("std.lib.ui").Grid { columns = 0 }'] = "Grid.columns must be at least 1, not '0'",
    ['require("std.lib.ui").Bar {}.value = "full"'] = "Bar.value must be a number",
    ['require("std.lib.ui").Text { align = "middle" }'] = "Text.align must be one of left, center",
    ['require("std.lib.ui").Panel { "Hello" }'] = "a Panel holds widgets",
    ['require("std.lib.maths").clamp(nil, 0, 1)'] = "",
  } do
    it("is reported at the caller's line: " .. statement, function()
      assert.matches("scripts/host.lua:3: error: " .. cause, first_error(statement), 1, true)
    end)
  end
end)
