-- Glides over three layers of tiles, from far above.
local Eye = component "Eye" { phase = "late" }

function Eye.update()
  camera.set_zoom(0.25)
  camera.set_position(2560 + world.tick() * 5, 1440 + world.tick() * 3)
end
