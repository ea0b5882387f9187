-- Strings in a TrueType font, each of which changes in every frame.
local Tag = component "Tag" { props = { number = 0 } }

function Tag:draw()
  local x, y = self.actor:position()
  local text = ("Goblin %d: %d hp"):format(self.number, world.tick() + self.number)
  draw.text(text, x, y, { font = "DejaVuSans", size = 16 })
end

for i = 1, require "count" do
  world.spawn("Tag", i % 8 * 155, i // 8 % 26 * 27, { Tag = { number = i } })
end
