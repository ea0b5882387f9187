-- The scripted `survivors` from standard components: nests in a ring, each of which keeps one enemy
-- alive, and a hero in the middle whose shots pass through all of them.
return function(count)
  local lines = { '<Level><Spawn type="Hero" x="0" y="0"/>' }
  for i = 1, count do
    local angle, radius = i * 2.399963, 200 + i * 37 % 600
    lines[#lines + 1] = ('<Spawn type="Nest" x="%d" y="%d"/>')
      :format(math.floor(math.cos(angle) * radius), math.floor(math.sin(angle) * radius))
  end
  return { ["levels/arena.xml"] = table.concat(lines, "\n") .. "</Level>" }
end
