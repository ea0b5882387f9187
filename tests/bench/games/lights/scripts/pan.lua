local Pan = component "Pan" { phase = "late", props = { moves_lights = false } }

function Pan:update()
  local tick = world.tick()
  camera.set_position(640 + tick, 360 + tick / 2)
  if not self.moves_lights then return end
  for _, torch in ipairs(world.with("Light")) do
    local x, y = torch:position()
    torch:set_position(x + math.cos(tick / 10), y)
  end
end
