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
---@field settings ModSetting[] Those of its mod.xml, in order.
---@field actions string[] The actions that it adds or binds.
---@field messages ModMessage[] Today's errors and warnings about its files.

---@class ModSetting
---@field name string
---@field type "boolean"|"number"|"integer"|"string"|"enum"
---@field title string
---@field description? string
---@field value boolean|number|string
---@field default boolean|number|string
---@field min? number
---@field max? number
---@field step? number How far one press in a menu moves a number.
---@field choices? string[]

---@class ModMessage
---@field severity "error"|"warning"
---@field text string
---@field file string
---@field line integer Zero for the whole file.

---Every mod in the game's `mods/` folder or on the command line, on or off, in order of id.
---@return ModInfo[]
function mods.list() end

---The zips and folders in `mods/` that `list` lacks: one that is damaged, whose mod.xml is missing
---or wrong, or that has the id of another.
---@return string[] paths
function mods.rejected() end

---Looks for mods that were put into `mods/`, replaced or taken out, once this tick is over. It
---works in a packed game too, and costs little if there are none.
function mods.rescan() end

---Whether a mod is in the game now. False for an unknown id.
---@param id string
---@return boolean
function mods.loaded(id) end

---Turns a mod on with those that it needs, or off with those that need it. Turning one on turns off
---those that conflict. The running game follows once this tick is over, and later runs keep the
---choice.
---@param id string
---@param enabled boolean
function mods.set_enabled(id, enabled) end

---The player's choice for a `<Setting>` of mod.xml, or else its default. A script that reads one as
---it loads is reloaded when it changes.
---@param name string
---@param id? string The mod. Left out: the one whose script this is.
---@return any
function mods.setting(name, id) end

---Changes a mod's setting, for this run and later ones.
---@param name string
---@param id string
---@param value? boolean|number|string Nil brings back the default.
function mods.set_setting(name, id, value) end
