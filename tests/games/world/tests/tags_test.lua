test("first is the oldest, in whatever order actors gain and lose a tag", function(t)
  local actors = {}
  for i = 1, 80 do actors[i] = world.spawn("Dot", 0, 0) end
  for round = 1, 3000 do
    local actor = actors[math.random(#actors)]
    if math.random(2) == 1 then actor:add_tag("lit") else actor:remove_tag("lit") end
    local first = world.first("lit")
    if first and round % 4 == 0 then first:remove_tag("lit") end
    local lit = {}
    for _, each in ipairs(actors) do
      if each:has_tag("lit") then lit[#lit + 1] = each end
    end
    t:equal({ world.count("lit"), world.first("lit") }, { #lit, lit[1] })
    if round % 200 == 0 then t:equal(world.tagged("lit"), lit) end
  end
end)
