-- Runs a script of tests/debugger, with the packages that ./dev keeps in the cache.
local harness = require "harness"

local user_cache = os.getenv("XDG_CACHE_HOME") or os.getenv("HOME") .. "/.cache"
local packages = (os.getenv("TROUPE_CACHE") or user_cache .. "/troupe") .. "/npm/node_modules"

local tools = { MISSING = "needs Node, and the packages that ./dev test installs" }

function tools.are_installed()
  return harness.has_program("node") and harness.exists(packages .. "/@vscode")
end

--- Gives its stdout. `env` may name another TROUPE, or a DISPLAY.
function tools.run(words, env)
  local whole = { NODE_PATH = packages, TROUPE = harness.binary }
  for name, value in pairs(env or {}) do whole[name] = value end
  local result = harness.exec({ "node", table.unpack(words) },
    { env = whole, cwd = harness.root .. "/tests/debugger", timeout = 800 })
  assert(result.status == 0, result.out .. result.err)
  return result.out
end

return tools
