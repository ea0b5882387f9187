-- Runs the tests in tests/debugger, which are written for Node because the client is.
local harness = require "harness"
local tools = require "debugger_tools"

describe("troupe debug #linux", function()
  if not tools.are_installed() then return pending(tools.MISSING) end

  it("stops, steps, reads and changes", function() tools.run { "forward.test.js" } end)
  it("goes backwards", function() tools.run { "backward.test.js" } end)
  it("keeps to the protocol", function() tools.run { "protocol.test.js" } end)
  it("finds the manual's bug as the manual says", function() tools.run { "manual.test.js" } end)
  it("is started by what troupe api writes", function() tools.run { "editors.test.js" } end)

  it("keeps the window drawn", function()
    local display <close> = harness.display()
    tools.run({ "window.test.js" }, display.env)
  end)
end)
