---@meta

---What the player chose, kept between runs and apart from any save. All packages share the names,
---so a mod should start its own with its id.
---@class Settings
settings = {}

---A copy of a setting, or `default` if it has not been set.
---@param name string
---@param default? any
---@return any
function settings.get(name, default) end

---Keeps a copy of a boolean, a number, a string or a table of those. Nil removes the setting.
---@param name string
---@param value any
function settings.set(name, value) end
