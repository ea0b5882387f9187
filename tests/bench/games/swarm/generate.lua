-- A walled field of pillars and broken walls, with a sixth of its cells taken by enemies.
return function(count)
  local side, rows, placed = math.ceil(math.sqrt(count * 6.5)), {}, 0
  local middle = side // 2
  for row = 1, side do
    local cells = {}
    for column = 1, side do
      local is_edge = row == 1 or row == side or column == 1 or column == side
      local is_pillar = row % 9 < 2 and column % 11 < 2
      local is_wall = row % 27 == 13 and column % 20 > 4
      local is_clear = row == middle or row == middle + 1
      cells[column] = (is_edge or (is_pillar or is_wall) and not is_clear) and "#" or "."
      if cells[column] == "." and placed < count and (row * 5 + column * 3) % 17 < 3 then
        cells[column], placed = "e", placed + 1
      end
    end
    rows[row] = table.concat(cells)
  end
  assert(placed == count, "the field is too small")
  local level = [[<Level><Key char="e" spawn="Enemy"/><Tiles size="16">
%s
</Tiles><Spawn type="Target" x="%d" y="%d"/><Spawn type="Gate" x="%d" y="%d"/></Level>]]
  return { ["levels/field.xml"] = level:format(table.concat(rows, "\n"), middle * 16, middle * 16,
    middle * 16 + 8, middle * 16 - 80) }
end
