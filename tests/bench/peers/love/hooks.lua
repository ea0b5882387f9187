-- Health bars, which read a large table of the game's data.
local screen = require "screen"

return function(count)
  local data, units = { bars = true }, {}
  for i = 1, 300 do data["quest_" .. i] = i end
  for i = 1, count do
    units[i] = { x = i * 37 % 1264 + 8, y = i * 91 % 704 + 8, health = { current = 9, max = 9 } }
  end
  local step = screen.step(function()
    for _, unit in ipairs(units) do
      if data.bars then
        local width = 22 * unit.health.current / unit.health.max
        love.graphics.setColor(0.44, 0.88, 0.44)
        love.graphics.rectangle("fill", unit.x, unit.y, width, 2)
      end
    end
  end)
  return step, function() return #units end
end
