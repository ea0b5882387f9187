-- The mean height, which is less for a pile that sags.
return function()
  local bodies, sum = world.tagged("piled"), 0
  for _, body in ipairs(bodies) do sum = sum + select(2, body:position()) end
  return sum / #bodies
end
