-- Walled floors, each with 50 walkers and 10 spikes.
local PER_FLOOR, COLUMNS, FLOOR_GAP = 50, 100, 128

return function(count)
  local air = "#" .. ("."):rep(COLUMNS - 2) .. "#\n"
  local floor_rows = air:rep(3) .. ("#"):rep(COLUMNS) .. "\n"
  local floors = count // PER_FLOOR
  local lines = { '<Level gravity="900"><Tiles size="32">', floor_rows:rep(floors), "</Tiles>" }
  for floor = 0, floors - 1 do
    local top = floor * FLOOR_GAP + 96
    for spike = 1, 10 do
      lines[#lines + 1] = ('<Spawn type="Spike" x="%d" y="%d"/>'):format(spike * 288 + 8, top - 8)
    end
    for walker = 1, PER_FLOOR do
      lines[#lines + 1] = ('<Spawn type="Walker" x="%d" y="%d"><Position facing="%d"/></Spawn>')
        :format(40 + walker * 60, top - 15, walker % 2 * 2 - 1)
    end
  end
  lines[#lines + 1] = "</Level>"
  return { ["levels/floors.xml"] = table.concat(lines, "\n") }
end
