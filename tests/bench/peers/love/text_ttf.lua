-- Strings in a TrueType font, each of which changes in every frame.
local screen = require "screen"

return function(count)
  love.graphics.setFont(screen.font(16))
  local step = screen.step(function(_, tick)
    for i = 1, count do
      local text = ("Goblin %d: %d hp"):format(i, tick + i)
      love.graphics.print(text, i % 8 * 155, math.floor(i / 8) % 26 * 27)
    end
  end)
  return step, function() return count end
end
