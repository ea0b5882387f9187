---Turns a widget's or an item's fields into the text that is shown, and fits that to its room.
local data = require "std.ui.data"

local words = {}

---@param value any
---@return string
local function plain(value)
  return type(value) == "number" and ("%.14g"):format(value) or tostring(value)
end

---Translates a text. Each `{name}` in it is filled from `values`, or else from `world.data`.
---@param text string
---@param values? table<string, any>
---@return string
function words.fill(text, values)
  if not text:find("{", 1, true) then return tr(text, values) end
  local function look_up(_, name) return values and values[name] or data.get(name) end
  return tr(text, setmetatable({}, { __index = look_up }))
end

---@param holder Widget|Item
---@param field string
---@return string?
function words.of(holder, field)
  local text = holder[field]
  if text == nil then return nil end
  if type(text) ~= "string" or holder.translate == false then return plain(text) end
  return words.fill(text, holder.values)
end

---The text, cut short with an ellipsis if it does not fit.
---@param text string
---@param style TextOptions
---@param width number
---@param height? number
---@return string
function words.shorten(text, style, width, height)
  local function fits(candidate)
    local across, down = draw.measure(candidate, style)
    return across <= width and down <= (height or down)
  end
  if fits(text) then return text end
  local letters = locale.letters(text)
  local low, high = 0, #letters
  while low < high do
    local middle = (low + high + 1) // 2
    if fits(table.concat(letters, "", 1, middle) .. "…") then
      low = middle
    else
      high = middle - 1
    end
  end
  return table.concat(letters, "", 1, low) .. "…"
end

return words
