-- Rigid boxes and balls that fall into a bin and never sleep.
return function(count)
  local lines = {
    '<Level gravity="900"><Spawn type="Floor" x="1000" y="50"/>',
    '<Spawn type="Wall" x="-50" y="-2000"/><Spawn type="Wall" x="2050" y="-2000"/>',
  }
  for i = 0, count - 1 do
    local row = i // 100
    lines[#lines + 1] = ('<Spawn type="%s" x="%g" y="%d"/>')
      :format(i % 2 == 0 and "Box" or "Ball", 15 + i % 100 * 19.5 + row % 2 * 8, -10 - row * 20)
  end
  lines[#lines + 1] = "</Level>"
  return { ["levels/bin.xml"] = table.concat(lines, "\n") }
end
