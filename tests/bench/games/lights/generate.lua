-- Halls of pillars with a torch every four tiles, so that about 300 reach the view.
return function(count)
  local side, rows, placed = math.ceil(math.sqrt(count)) * 4, {}, 0
  for row = 1, side do
    local cells = {}
    for column = 1, side do
      local is_torch = row % 4 == 2 and column % 4 == 2 and placed < count
      local is_wall = row % 4 == 0 and column % 4 == 0 or row % 16 == 0 and column % 16 > 4
      cells[column] = is_torch and "t" or is_wall and "#" or "."
      if is_torch then placed = placed + 1 end
    end
    rows[row] = table.concat(cells)
  end
  local level = [[<Level ambient="#182030"><Key char="t" spawn="Torch"/><Tiles size="16">
%s
</Tiles><Spawn type="Walker"/></Level>]]
  return { ["levels/halls.xml"] = level:format(table.concat(rows, "\n")) }
end
