-- A strip of trees, 15 deep. The camera pans along it, and always has about 400 in view.
for i = 0, require "count" - 1 do
  world.spawn("Tree", i // 15 * 24, 12 + i % 15 * 24)
end

---@class OffscreenPan: Component
local Pan = component "Pan" {}

function Pan.update()
  camera.set_position(320 + world.tick() * 1.5, 180)
end

world.spawn("Pan", 0, 0)
