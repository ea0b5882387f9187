-- Fires that keep about 200 particles each in the air.
local screen = require "screen"

local function new_fire(image)
  local fire = love.graphics.newParticleSystem(image, 400)
  fire:setParticleLifetime(0.6, 1)
  fire:setSpeed(24, 80)
  fire:setSpread(2 * math.pi)
  fire:setLinearAcceleration(0, 200)
  fire:setSizes(1, 1, 0.3)
  fire:setColors(1, 0.66, 0.2, 1, 1, 0.66, 0.2, 1, 1, 0.66, 0.2, 0)
  return fire
end

return function(count)
  local pixels = love.image.newImageData(3, 3)
  pixels:mapPixel(function() return 1, 1, 1, 1 end)
  local image, fires = love.graphics.newImage(pixels), {}
  for i = 1, count / 200 do fires[i] = new_fire(image) end
  local step = screen.step(function(dt, tick)
    for i, fire in ipairs(fires) do
      if tick % 15 == 1 then fire:emit(62) end
      fire:update(dt)
      love.graphics.draw(fire, 100 + (i - 1) % 10 * 120, 100 + math.floor((i - 1) / 10) % 5 * 110)
    end
  end)
  return step, function() return #fires end
end
