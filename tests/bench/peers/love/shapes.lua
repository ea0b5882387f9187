-- Long turning lines, and two rings for each five of them.
local screen = require "screen"

return function(count)
  local graphics = love.graphics
  graphics.setLineStyle("rough")
  graphics.setLineWidth(2)
  local step = screen.step(function(_, tick)
    local turn = tick / 60
    graphics.setColor(0.44, 0.88, 0.44, 0.8)
    for i = 1, count do
      graphics.line(640, 360, 640 + math.cos(i + turn) * 300, 360 + math.sin(i + turn) * 300)
    end
    for i = 1, count * 2 / 5 do
      graphics.circle("line", i * 37 % 1160 + 60, i * 91 % 600 + 60, 59)
    end
  end)
  return step, function() return 1 end
end
