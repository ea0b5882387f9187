-- How many times a walker has been hurt.
return function()
  local hits = 0
  for _, walker in ipairs(world.with("Health")) do
    local health = walker:get("Health")
    hits = hits + health.max - health.current
  end
  return hits
end
