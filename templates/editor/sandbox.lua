---@meta
-- luacheck: ignore
-- What the sandbox has in place of Lua's own `os`, `package` and `require`, and two older names.

---@class SandboxOs
os = {}

---The seconds that the game has run.
---@return number
function os.clock() end

---@alias SandboxDate table<"year"|"month"|"day"|"hour"|"min"|"sec", integer>

---Seconds since 1970: now on the game's calendar, or at the given date.
---@param date? SandboxDate
---@return integer
function os.time(date) end

---The time as text, or as a table for the format "*t". A format that starts with ! gives UTC.
---@param format? string
---@param time? integer
---@return any
function os.date(format, time) end

---@param later integer
---@param earlier integer
---@return number
function os.difftime(later, earlier) end

---@class SandboxPackage
package = { config = "", path = "", cpath = "" }

---@type table<string, any>
package.loaded = {}

---@type table<string, function>
package.preload = {}

---What a script under `scripts/` returned: "lib.steer" is `scripts/lib/steer.lua`.
---@param name string
---@return unknown
function require(name) end

unpack = table.unpack
loadstring = load
