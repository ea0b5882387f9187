---Writes XML in which any text stays text.
local xml = {}

local ESCAPES = {
  ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;", ["'"] = "&apos;",
  ["\t"] = "&#9;", ["\n"] = "&#10;", ["\r"] = "&#13;",
}
local REPLACEMENT = "\u{fffd}"

---@param text string
---@return string
local function as_utf8(text)
  local parts, first = {}, 1
  while true do
    local _, broken = utf8.len(text, first)
    table.insert(parts, text:sub(first, broken and broken - 1 or -1))
    if not broken then return table.concat(parts, REPLACEMENT) end
    first = broken + 1
  end
end

---A value as it must be written in an element, or between either kind of quotes. What XML cannot
---hold, such as a control character, becomes U+FFFD.
---@param value string|number|boolean
---@return string
function xml.escape(value)
  if type(value) == "number" then
    return (math.type(value) == "integer" and "%d" or "%.17g"):format(value)
  end
  if type(value) == "boolean" then return tostring(value) end
  if type(value) ~= "string" then error("XML cannot hold a " .. type(value), 2) end
  local text = as_utf8(value):gsub("\xef\xbf[\xbe\xbf]", REPLACEMENT)
  return (text:gsub("[\0-\31&<>\"']", function(letter) return ESCAPES[letter] or REPLACEMENT end))
end

---@param name any
---@return string
local function checked(name)
  if type(name) == "string" and name:find("^[%a_][%w_.-]*$") then return name end
  error(("'%s' cannot be a name in XML"):format(name), 3)
end

---An element. Among its fields, a plain value is an attribute, a table is a child, and a list is a
---child for each item.
---@param name string
---@param fields? table<string, any>
---@param content? string XML to go inside, after those children.
---@return string
function xml.element(name, fields, content)
  local attributes, children = {}, {}
  for key, value in pairs(fields or {}) do
    if type(value) ~= "table" then
      table.insert(attributes, (' %s="%s"'):format(checked(key), xml.escape(value)))
    else
      for _, item in ipairs(value[1] == nil and { value } or value) do
        local is_record = type(item) == "table"
        table.insert(children,
          is_record and xml.element(key, item) or xml.element(key, nil, xml.escape(item)))
      end
    end
  end
  table.insert(children, content or "")
  return ("<%s%s>%s</%s>")
    :format(checked(name), table.concat(attributes), table.concat(children), name)
end

return xml
