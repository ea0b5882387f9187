local targets = require "tests.targets.targets"
local tools = require "debugger_tools"

describe("troupe debug under Wine", function()
  if not tools.are_installed() then return pending(tools.MISSING) end

  for _, name in ipairs { "forward", "backward", "protocol" } do
    it("passes the tests named " .. name, function()
      tools.run({ name .. ".test.js" }, { TROUPE = targets.runtimes .. "/windows/troupe.exe" })
    end)
  end
end)
