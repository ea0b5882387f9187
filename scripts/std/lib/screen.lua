---Fits text to a screen of any size.
local maths = require "std.lib.maths"

local screen = {}

---The height of a line of the built-in font.
screen.LINE = 11

---A magnification. For 0 or none, the one that makes the built-in font about as large as it is on
---384 by 216 pixels.
---@param wanted? integer
---@return integer
function screen.scale(wanted)
  if wanted and wanted > 0 then return wanted end
  local width, height = window.size()
  return math.max(math.min(width // 320, math.floor(height / 216 + 0.4)), 1)
end

---The magnification of text that goes with `screen.scale(wanted)`. Unless one is wanted, it is less
---for a font that is larger than the built-in one.
---@param wanted integer
---@param style TextOptions
---@return integer
function screen.text_scale(wanted, style)
  local scale = screen.scale(wanted)
  if wanted > 0 or scale == 1 then return scale end
  local _, line = draw.measure("A", style)
  return maths.clamp(math.floor(scale * screen.LINE / line + 0.25), 1, scale)
end

---How many of a text's bytes fit a width, in whole letters and at least one.
---@param text string
---@param width number
---@param style? TextOptions
---@return integer
local function bytes_within(text, width, style)
  local fitting
  for after in text:gmatch(".[\128-\191]*()") do
    if fitting and draw.measure(text:sub(1, after - 1), style) > width then break end
    fitting = after - 1
  end
  return fitting or 0
end

---Breaks a text into lines between words, or within one that is too wide.
---@param text string
---@param width number
---@param style? TextOptions
---@return string[]
function screen.wrap(text, width, style)
  local lines, rest = {}, text:gsub("%s+", " ")
  while #rest > 0 do
    local length = bytes_within(rest, width, style)
    local line = length < #rest and rest:sub(1, length + 1):match("^(.+) ") or rest:sub(1, length)
    table.insert(lines, line)
    rest = rest:sub(#line + 1):gsub("^ ", "")
  end
  return lines
end

---A name for players: "Quick save" for `quick_save`.
---@param name string
---@return string
function screen.title_of(name)
  return (name:gsub("_", " "):gsub("^%l", string.upper))
end

return screen
