---Shows a mod's settings as a menu's rows, and steps through their values.
local maths = require "std.lib.maths"
local screen = require "std.lib.screen"

local mod_settings = {}

---@param setting ModSetting
---@return string
local function shown(setting)
  local value = setting.value
  if setting.type == "boolean" then return value and tr "On" or tr "Off" end
  if setting.type == "number" then return ("%.10g"):format(value) end
  if setting.type == "enum" then return tr(screen.title_of(tostring(value))) end
  return (value == nil or value == "") and "–" or tostring(value)
end

---@param mod ModInfo
---@param setting ModSetting
---@return MenuItem
function mod_settings.row(mod, setting)
  local is_text = setting.type == "string"
  return {
    text = tr(setting.title),
    value = shown(setting),
    help = setting.description and tr(setting.description),
    translate = false, -- a string is the player's own
    mod = mod.id,
    setting = setting,
    event = is_text and "type_setting" or "adjust_setting",
    adjust = not is_text and "adjust_setting" or nil,
  }
end

---@param setting ModSetting
---@param step? integer
---@return number
local function next_number(setting, step)
  local least, most = setting.min or -math.huge, setting.max or math.huge
  if not step and setting.min and setting.value >= most then return least end
  local value = setting.value + (step or 1) * (setting.step or 1)
  -- Tenths would otherwise drift as they add up.
  if setting.type == "number" then value = tonumber(("%.10f"):format(value)) or value end
  return maths.clamp(value, least, most)
end

---The value after one press.
---@param setting ModSetting
---@param step? integer -1 or 1. Left out, it goes up, and round again from the top.
---@return boolean|number|string|nil
function mod_settings.next_value(setting, step)
  if setting.type == "boolean" then return not setting.value end
  local choices = setting.choices
  if not choices then return next_number(setting, step) end
  for index, choice in ipairs(choices) do
    if choice == setting.value then return choices[(index - 1 + (step or 1)) % #choices + 1] end
  end
end

return mod_settings
