-- Health bars, whose hooks read a large `world.data`.
local Bar = component "Bar" {}

function Bar:draw()
  if not world.data.bars then return end
  local x, y = self.actor:position()
  local health = self.actor:get("Health")
  draw.color("#70e070")
  draw.rect(x, y, 22 * health.current / health.max, 2)
end

for i = 1, 300 do world.data["quest_" .. i] = i end
world.data.bars = true
for i = 1, require "count" do world.spawn("Unit", i * 37 % 1264 + 8, i * 91 % 704 + 8) end
