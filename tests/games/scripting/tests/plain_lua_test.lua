test("pairs and next show all of an API table", function()
  local by_pairs, by_next = {}, {}
  for name, value in pairs(camera) do by_pairs[name] = value end
  for name, value in next, camera do by_next[name] = value end
  for _, name in ipairs { "position", "set_position", "zoom", "shake" } do
    assert(by_pairs[name] == camera[name] and by_next[name] == camera[name], name)
  end
  local fields = {}
  for name, value in pairs(world) do fields[name] = value end
  assert(fields.gravity == world.gravity and fields.spawn == world.spawn)
end)
