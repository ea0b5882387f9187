local Canvas = require "art.lib.canvas"

---@param rows string[]
---@return art.Canvas
local function from_rows(rows)
  local width = 0
  for _, row in ipairs(rows) do
    width = math.max(width, #row)
  end
  return Canvas.new(width, #rows):fill(function(x, y)
    return rows[y + 1]:sub(x + 1, x + 1):match("%w")
  end)
end

---Reads FOLDER/NAME.txt. A line such as `: head tail` names the pictures that stand side by side
---in the rows below it. Each character is a palette letter, or a dot for nothing.
---@param name string
---@param folder? string art/grids, unless given.
---@return table<string, art.Canvas>
return function(name, folder)
  local rows, names = {}, {}
  for line in io.lines(("%s/%s.txt"):format(folder or "art/grids", name)) do
    local words = {}
    for word in line:gmatch("[^%s:]+") do
      words[#words + 1] = word
    end
    if line:match("^:") then
      names = words
    else
      for column, word in ipairs(words) do
        rows[names[column]] = rows[names[column]] or {}
        table.insert(rows[names[column]], word)
      end
    end
  end
  local pictures = {}
  for title, its_rows in pairs(rows) do
    pictures[title] = from_rows(its_rows)
  end
  return pictures
end
