test("ids stay distinct and ordered however often their slots are used again", function(t)
  local seen, kept, previous = {}, {}, nil
  for round = 1, 20000 do
    local dot = world.spawn("Dot", round, 0)
    t:equal(seen[dot], nil)
    assert(not previous or previous < dot)
    seen[dot], previous = round, dot
    if round % 64 == 0 then kept[dot] = true else dot:destroy() end
    if round % 50 == 0 then t:step() end
  end
  for dot, round in pairs(seen) do
    t:equal(dot:alive(), kept[dot] == true)
    t:equal((dot:position()), kept[dot] and round or nil)
  end
end)

test("a removed actor's id is still itself wherever the engine kept it", function(t)
  world.spawn("Dot")
  local gone = world.spawn("Dot")
  local name = tostring(gone):match("#%d+")
  gone:send("poked")
  gone:destroy()
  t:step()
  local heir = world.spawn("Dot")
  assert(gone ~= heir and gone < heir)
  t:equal(tostring(gone), "dead" .. name)
  t:equal(t:events("poked", gone)[1].target, gone)
  t:equal(#t:events("poked", heir), 0)
end)
