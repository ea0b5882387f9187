-- Fails if a file includes a layer above its own, or uses the operating system or a library outside
-- the room that owns it.
local LAYERS = {
  "base", "platform", "files", "xml", "content", "levels", "world", "physics", "media", "timeline",
  "session", "editor", "bindings", "cli",
}

-- Each row is the patterns of a library's headers, then the paths that may include them. The first
-- row that matches decides. A header in no row is taken for the operating system's.
local LIBRARIES = {
  { "lua%.h lauxlib%.h lualib%.h", "bindings/" },
  { "lstate%.h lobject%.h lfunc%.h lgc%.h ldo%.h lopcodes%.h ltable%.h lstring%.h ltm%.h lapi%.h "
    .. "ldebug%.h lvm%.h lmem%.h", "bindings/vm/private/values.h" },
  { "chipmunk/chipmunk_structs%.h chipmunk/chipmunk_private%.h",
    "runtime/physics/bodies/solver/chipmunk_internals.h" },
  { "cpArbiter%.c", "runtime/physics/bodies/solver/contact_solver.c" },
  { "chipmunk/.*", "runtime/physics/" },
  { "SDL.* png%.h", "runtime/media/" },
  { "hb%.h freetype/.* unicode/ubidi%.h linebreak%.h graphemebreak%.h", "runtime/media/text/" },
  { "libxml/.*", "runtime/xml/" },
  { "zip%.h", "runtime/files/" },
  { "jansson%.h", "runtime/content/ runtime/levels/ runtime/editor/ runtime/session/ bindings/" },
  { "utf8proc%.h", "runtime/" },
  { "zlib%.h zstd.*",
    "runtime/files/ runtime/content/ runtime/levels/ runtime/media/ runtime/timeline/" },
  { "sanitizer/.*", "runtime/cli/sanitizer.c" },
  { "signal%.h", "runtime/platform/ bindings/vm/internal.h" }, -- for sig_atomic_t
  { "assert%.h ctype%.h errno%.h float%.h inttypes%.h limits%.h math%.h setjmp%.h stdalign%.h "
    .. "stdarg%.h stdatomic%.h stdbool%.h stddef%.h stdint%.h stdio%.h stdlib%.h strings?%.h",
    "runtime/ bindings/" },
  { ".*", "runtime/platform/" },
}

-- Likewise for functions that the headers above declare.
local CALLS = {
  { "fopen freopen rename remove tmpfile tmpnam popen system getenv setenv putenv signal raise "
    .. "exit realpath mkstemp mkdtemp fileno setvbuf", "runtime/platform/" },
  -- Windows or the web lacks these; base/text.h has some stand-ins.
  { "memmem memrchr mempcpy stpcpy strchrnul strcasestr strsep strndup reallocarray aligned_alloc "
    .. "posix_memalign basename asprintf vasprintf open_memstream fmemopen getline qsort_r",
    "runtime/platform/posix/" },
  { "lua_sethook", "bindings/vm/hook.c" },
}

local rank = {}
for index, layer in ipairs(LAYERS) do rank[layer] = index end

local function is_allowed(rules, name, path)
  for _, rule in ipairs(rules) do
    for pattern in rule[1]:gmatch("%S+") do
      if name:match("^" .. pattern .. "$") then
        for room in rule[2]:gmatch("%S+") do
          if path:sub(1, #room) == room then return true end
        end
        return false
      end
    end
  end
  return true
end

local function without_comments(text)
  return (text:gsub("/%*.-%*/", function(comment) return (comment:gsub("[^\n]", "")) end))
end

local function memoised_calls(path)
  return setmetatable({}, { __index = function(known, name)
    known[name] = is_allowed(CALLS, name, path)
    return known[name]
  end })
end

local faults = 0
for path in io.popen("find runtime bindings -name '*.[ch]'"):lines() do
  local layer = path:match("^runtime/(%l+)") or "bindings"
  local may_call = memoised_calls(path)
  local number = 0
  local function refuse(what)
    print(("%s:%d: error: this file may not %s"):format(path, number, what))
    faults = faults + 1
  end
  local file <close> = assert(io.open(path))
  for line in without_comments(file:read("a")):gmatch("([^\n]*)\n") do
    number = number + 1
    local own, header = line:match('^#include "(%l+)/'), line:match("^#include <(.-)>")
    local is_private = own == "platform" and layer ~= own and not line:find("platform/platform.h")
    if (rank[own] or 0) > rank[layer] or is_private then refuse(line:sub(2)) end
    if header and not is_allowed(LIBRARIES, header, path) then refuse(line:sub(2)) end
    for name in line:gsub('".-"', ""):gmatch("%f[%w_.>]([%a_][%w_]*)%(") do
      if not may_call[name] then refuse("call " .. name) end
    end
  end
end
os.exit(faults == 0)
