-- Long turning lines, and two rings for each five of them.
local count = require "count"

local Dial = component "Dial" {}

function Dial.draw()
  local turn = world.tick() / 60
  draw.color(0x70e070cc)
  for i = 1, count do
    draw.line(640, 360, 640 + math.cos(i + turn) * 300, 360 + math.sin(i + turn) * 300, 2)
  end
  for i = 1, count * 2 // 5 do draw.circle(i * 37 % 1160 + 60, i * 91 % 600 + 60, 60, 2) end
end

world.spawn("Dial")
