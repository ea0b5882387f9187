-- Fires that keep about 200 particles each in the air.
for i = 0, require "count" // 200 - 1 do
  world.spawn("Fire", 100 + i % 10 * 120, 100 + i // 10 % 5 * 110)
end
