--- A line for each body, with its place and speed.
---@return string
return function()
  local lines = {}
  for i, actor in ipairs(world.with("Physics")) do
    local body, place = actor:get("Physics"), actor:get("Position")
    lines[i] = ("%.9f %.9f %.9f %.9f %.9f %.9f")
      :format(place.x, place.y, place.angle, body.vx, body.vy, body.spin)
  end
  return table.concat(lines, "\n")
end
