-- Writes the manual's two reference pages from what `troupe api` says of an empty game.
-- Usage: lua5.4 docs/reference.lua [FOLDER]. It runs $TROUPE, or build/troupe.
package.path = "tests/e2e/?.lua;" .. package.path
local harness = require "harness"
local lfs = require "lfs"

---A class, an alias, a table or a function, with the comments above it.
---@class Definition
---@field name string
---@field kind "class"|"alias"|"table"|"function"
---@field parent? string
---@field type? string What an alias stands for.
---@field prose string[]
---@field fields Annotated[]
---@field params Annotated[]
---@field returns Annotated[]

---@alias Annotated { name: string, type: string, doc: string }

---Splits a type from the words after it. It may have spaces inside brackets, or after a colon.
---@param text string
---@return string type
---@return string rest
local function split_type(text)
  local depth = 0
  for at, letter in text:gmatch("()(.)") do
    if letter:find("[%(%[{<]") then depth = depth + 1 end
    if letter:find("[%)%]}>]") then depth = depth - 1 end
    local position = math.tointeger(at) or 0
    if letter == " " and depth == 0 and text:sub(position - 1, position - 1) ~= ":" then
      return text:sub(1, position - 1), (text:sub(position + 1):gsub("^# ", ""))
    end
  end
  return text, ""
end

---@return Definition
local function blank()
  return { name = "", kind = "table", prose = {}, fields = {}, params = {}, returns = {} }
end

---@param definition Definition
---@param tag string
---@param text string
local function annotate(definition, tag, text)
  local name, rest = text:match("^(%S*) ?(.*)")
  if tag == "class" then
    definition.kind, definition.name, definition.parent = "class", text:match("([^:]+):? ?(.*)")
  elseif tag == "alias" then
    definition.kind, definition.name, definition.type = "alias", name, split_type(rest)
  elseif tag == "field" or tag == "param" then
    local type, doc = split_type(rest)
    table.insert(definition[tag .. "s"], { name = name, type = type, doc = doc })
  elseif tag == "return" then
    local type, words = split_type(text)
    local label, doc = words:match("^(%l[%w_]*) ?(.*)")
    table.insert(definition.returns, { name = label or "", type = type, doc = doc or words })
  end
end

---@param path string
---@return Definition[]
local function read_definitions(path)
  local definitions, current = {}, blank()
  for line in (harness.read(path) .. "\n\n"):gmatch("(.-)\n") do
    local tag, text = line:match("^%-%-%-@(%a+) ?(.*)")
    if tag then
      annotate(current, tag, text)
    elseif line:find("^%-%-%-") then
      table.insert(current.prose, line:sub(4))
    else
      local function_name = line:match("^function ([%w_.:]+)")
      if function_name then current.kind = "function" end
      current.name = function_name or line:match("^([%w_]+) = {}") or current.name
      if current.name ~= "" then table.insert(definitions, current) end
      current = blank()
    end
  end
  return definitions
end

---@param text string
---@return string
local function cell(text)
  return (text:gsub("|", "\\|"))
end

---@param page string[]
---@param heading string
---@param fields Annotated[]
local function add_fields(page, heading, fields)
  if #fields == 0 then return end
  local rows = { ("| %s | Type | Meaning |"):format(heading), "|---|---|---|" }
  for _, field in ipairs(fields) do
    rows[#rows + 1] = ("| `%s` | `%s` | %s |"):format(field.name, cell(field.type), cell(field.doc))
  end
  table.insert(page, table.concat(rows, "\n"))
end

---@param page string[]
---@param definition Definition
local function add_prose(page, definition)
  if #definition.prose > 0 then table.insert(page, table.concat(definition.prose, "\n")) end
end

---@param values Annotated[]
---@param notes string[] Gains a line for each value that has words of its own.
---@return string
local function list_values(values, notes)
  local words = {}
  for i, value in ipairs(values) do
    local type = value.type:gsub("`", "")
    words[i] = value.name == "" and type or value.name .. ": " .. type
    if value.doc ~= "" then
      table.insert(notes, ("- `%s`: %s"):format(value.name == "" and type or value.name, value.doc))
    end
  end
  return table.concat(words, ", ")
end

---@param page string[]
---@param definition Definition
local function add_function(page, definition)
  local notes = {}
  local params = list_values(definition.params, notes)
  local returns = list_values(definition.returns, notes)
  local signature = ("**`%s(%s)`**"):format(definition.name, params)
  table.insert(page, signature .. (returns == "" and "" or (" → `%s`"):format(returns)))
  add_prose(page, definition)
  if #notes > 0 then table.insert(page, table.concat(notes, "\n")) end
end

---@param page string[]
---@param definition Definition
local function add_definition(page, definition)
  if definition.kind == "function" then return add_function(page, definition) end
  if definition.kind == "alias" then
    table.insert(page, ("**`%s`** is `%s`."):format(definition.name, definition.type))
  else
    table.insert(page, "### " .. definition.name)
  end
  add_prose(page, definition)
  add_fields(page, "Field", definition.fields)
end

---@param folder string
---@return string[]
local function api_page(folder)
  local names, links, page = {}, {}, {}
  for file in lfs.dir(folder) do
    if file ~= "components.lua" then names[#names + 1] = file:match("(.*)%.lua$") end
  end
  table.sort(names)
  for i, name in ipairs(names) do
    links[i] = ("[%s](#%s)"):format(name, name)
    table.insert(page, "## " .. name)
    for _, definition in ipairs(read_definitions(("%s/%s.lua"):format(folder, name))) do
      add_definition(page, definition)
    end
  end
  table.insert(page, 1, table.concat(links, " · "))
  return page
end

---@param folder string
---@return string[]
local function component_page(folder)
  local links, page = {}, {}
  for _, definition in ipairs(read_definitions(folder .. "/components.lua")) do
    local record = definition.name:match("%.(.*)")
    if record then
      table.insert(page, ("Each `<%s>`, of type `%s`:"):format(record, definition.name))
    elseif definition.parent and definition.parent:find("^Component") then
      table.insert(links, ("[%s](#%s)"):format(definition.name, definition.name:lower()))
      table.insert(page, "## " .. definition.name)
      add_prose(page, definition)
    end
    if (definition.fields[1] or {}).name == "states?" then table.remove(definition.fields, 1) end
    add_fields(page, "Property", definition.fields)
  end
  table.insert(page, 1, table.concat(links, " · "))
  return page
end

---@param path string
---@param title string
---@param page string[]
local function write_page(path, title, page)
  local notice = "<!-- Written by `lua5.4 docs/reference.lua`. Edit the source that it reads. -->"
  harness.write(path, ("# %s\n\n%s\n\n%s\n"):format(title, notice, table.concat(page, "\n\n")))
end

local editor = harness.temporary()
local result = harness.troupe { "api", harness.folder(), "--output", editor }
assert(result.status == 0, result.err)
local output = arg[1] or "docs"
write_page(output .. "/reference-api.md", "Lua API reference", api_page(editor .. "/lua"))
write_page(output .. "/reference-components.md", "Component reference",
  component_page(editor .. "/lua"))
