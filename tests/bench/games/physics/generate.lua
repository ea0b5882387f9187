-- A walled map of 1000 by 1000 cells, with a floor in every tenth row and a gap in each floor.
return function()
  local wall = ("#"):rep(1000) .. "\n"
  local air = "#" .. ("."):rep(998) .. "#\n"
  local floor = (("#"):rep(96) .. "...."):rep(9) .. ("#"):rep(100) .. "\n"
  local rows = wall .. air:rep(8) .. (floor .. air:rep(9)):rep(99) .. wall
  return { ["levels/map.xml"] = '<Level><Tiles size="32">\n' .. rows .. "</Tiles></Level>" }
end
