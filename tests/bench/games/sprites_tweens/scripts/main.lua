-- The sprites, each on its way to the right edge.
for i = 1, require "count" do
  local sprite = world.spawn("Sprite", i * 37 % 900 + 8, i * 91 % 704 + 8)
  tween.to(sprite, 10 + i % 10, { x = 1272 })
end
