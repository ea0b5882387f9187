-- Three square layers: one is full, and the others have a tile in each third and tenth cell.
local art = dofile "tests/bench/art.lua"

local LETTERS = { "a", "b", "c", "d" }

local function add_layer(lines, side, z, gap)
  lines[#lines + 1] = ('<Tiles size="16" tileset="cove" decoration="true" z="%d">'):format(z)
  for y = 0, side - 1 do
    local row = {}
    for x = 0, side - 1 do
      row[x + 1] = (x * 7 + y * 13) % gap == 0 and LETTERS[(x + y) % 4 + 1] or "."
    end
    lines[#lines + 1] = table.concat(row)
  end
  lines[#lines + 1] = "</Tiles>"
end

return function(side)
  local lines = { '<Level><Spawn type="Eye"/>' }
  for i, letter in ipairs(LETTERS) do
    lines[#lines + 1] = ('<Key char="%s" frame="%d"/>'):format(letter, 12 + i)
  end
  for i, gap in ipairs { 1, 3, 10 } do add_layer(lines, side, i - 4, gap) end
  local files = art.assets(art.TILES)
  files["levels/map.xml"] = table.concat(lines, "\n") .. "</Level>"
  return files
end
