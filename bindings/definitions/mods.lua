---@meta

---The game's mods, and the player's choice among them.
---@class mods
mods = {}

---@class ModInfo
---@field id string
---@field version string
---@field title string
---@field author? string
---@field description? string
---@field enabled boolean The player wants it.
---@field loaded boolean It is in the game now.
---@field forced boolean It was named on the command line, and cannot be turned off.
---@field problem? string Why it is enabled but not loaded, such as a missing dependency.

---Every mod in the game's `mods/` folder or on the command line, on or off, in order of id.
---@return ModInfo[]
function mods.list() end

---Whether a mod is in the game now. False for an unknown id.
---@param id string
---@return boolean
function mods.loaded(id) end

---Turns a mod on with those that it needs, or off with those that need it. The running game follows
---once this tick is over, and later runs keep the choice.
---@param id string
---@param enabled boolean
function mods.set_enabled(id, enabled) end
