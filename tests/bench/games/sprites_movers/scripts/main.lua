-- The sprites, slow enough to stay on the screen with no script to bring them back.
for i = 1, require "count" do
  world.spawn("Sprite", i * 37 % 900 + 8, i * 91 % 704 + 8, { Mover = { vx = 20 + i % 30 } })
end
