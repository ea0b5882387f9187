local function nearest_by_looking(from, radius)
  local best, least = nil, radius * radius
  local x, y = from:position()
  for _, other in ipairs(world.tagged("dot")) do
    local ox, oy = other:position()
    local squared = (ox - x) ^ 2 + (oy - y) ^ 2
    if other ~= from and (squared < least or (squared == least and not best)) then
      best, least = other, squared
    end
  end
  return best
end

for _, spread in ipairs { 0, 3, 5000 } do
  test("nearest agrees with looking at each, spread over " .. spread, function(t)
    local function place() return math.random(-spread, spread), math.random(-spread, spread) end
    for _ = 1, 100 do world.spawn("Dot", place()) end
    for round = 1, 600 do
      local dots = world.tagged("dot")
      local function any() return dots[math.random(#dots)] end
      any():set_position(place())
      if round % 3 == 0 then any():destroy() end
      if round % 11 == 0 then any():remove_tag("dot") end
      if round % 2 == 0 then world.spawn("Dot", place()) end
      if round % 20 == 0 then t:step() end
      local from, radius = world.first("dot"), math.random(0, spread)
      t:equal({ world.count("dot"), from }, { #world.tagged("dot"), world.tagged("dot")[1] })
      t:equal(from:nearest("dot", radius), nearest_by_looking(from, radius))
    end
  end)
end
