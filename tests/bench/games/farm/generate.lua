-- One screen of soil, inside a wall.
local art = dofile "tests/bench/art.lua"

local COLUMNS, ROWS = 80, 45

local LEVEL = [[
<Level sort="y">
  <Key char="a" frame="13"/>
  <Tiles name="soil" size="16" tileset="cove" decoration="true" z="-2">
%s</Tiles>
  <Tiles size="16" tileset="cove" z="-1">
%s</Tiles>
  <Actor type="Farm"><Farm/></Actor>
</Level>]]

return function()
  local wall, inside = ("#"):rep(COLUMNS) .. "\n", "#" .. ("."):rep(COLUMNS - 2) .. "#\n"
  local soil = (("a"):rep(COLUMNS) .. "\n"):rep(ROWS)
  local files = art.assets(art.TILES, art.CRAB)
  files["levels/farm.xml"] = LEVEL:format(soil, wall .. inside:rep(ROWS - 2) .. wall)
  return files
end
