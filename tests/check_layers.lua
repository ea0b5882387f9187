-- Fails if a file includes a layer above its own, or a library that another layer owns.
local LAYERS = {
  "base", "files", "xml", "content", "levels", "world", "physics", "media", "timeline", "session",
  "editor", "bindings", "cli",
}
local OWNERS = { lua = "bindings", lauxlib = "bindings", lualib = "bindings", chipmunk = "physics",
  SDL = "media" }

local rank = {}
for index, layer in ipairs(LAYERS) do rank[layer] = index end

rank.timeline = rank.session

local faults = 0
for path in io.popen("find runtime bindings -name '*.[ch]'"):lines() do
  local layer = path:match("^runtime/(%l+)") or "bindings"
  local number = 0
  for line in io.lines(path) do
    number = number + 1
    local own, library = line:match('^#include "(%l+)/'), line:match("^#include <(%a+)")
    if (rank[own] or 0) > rank[layer] or (OWNERS[library] or layer) ~= layer then
      print(("%s:%d: error: %s may not %s"):format(path, number, layer, line:sub(2)))
      faults = faults + 1
    end
  end
end
os.exit(faults == 0)
