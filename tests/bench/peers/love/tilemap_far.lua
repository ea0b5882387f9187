-- Glides over three layers of tiles from far above. Each chunk is a static SpriteBatch.
local screen = require "screen"

local CHUNK, CHUNK_PIXELS = 64, 1024

return function(side)
  local image, chunks = screen.image("TILES"), {}
  local frames = screen.frames(image, 16, 16)

  local function new_chunk(across, down)
    local chunk = love.graphics.newSpriteBatch(image, 6000, "static")
    for _, gap in ipairs { 1, 3, 10 } do
      for y = down * CHUNK, math.min((down + 1) * CHUNK, side) - 1 do
        for x = across * CHUNK, math.min((across + 1) * CHUNK, side) - 1 do
          if (x * 7 + y * 13) % gap == 0 then
            chunk:add(frames[13 + (x + y) % 4], x * 16, y * 16)
          end
        end
      end
    end
    return chunk
  end

  local step = screen.step(function(_, tick)
    local left, top = tick * 5, tick * 3
    love.graphics.scale(0.25)
    for down = math.floor(top / CHUNK_PIXELS), (top + 2880) / CHUNK_PIXELS do
      for across = math.floor(left / CHUNK_PIXELS), (left + 5120) / CHUNK_PIXELS do
        local key = down * side + across
        chunks[key] = chunks[key] or new_chunk(across, down)
        love.graphics.draw(chunks[key], -left, -top)
      end
    end
  end)
  return step, function() return 1 end
end
