return function()
  local sum = 0
  for _, actor in ipairs(world.with("Follow")) do sum = sum + actor:position() end
  return sum / world.count()
end
