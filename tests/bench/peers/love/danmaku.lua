-- A shooter: spinners fire a turned and tinted bullet in each tick, at a ship that weaves.
local screen = require "screen"

local TINTS = { { 1, 0.5, 0.5 }, { 0.5, 1, 0.5 }, { 0.5, 0.5, 1 } }

local function touches(bullet, x, y)
  local dx, dy = math.max(math.abs(x - bullet.x) - 2, 0), math.max(math.abs(y - bullet.y) - 2, 0)
  return dx * dx + dy * dy < 64
end

return function(count)
  local graphics, crab = love.graphics, screen.image("CRAB")
  local frame = screen.frames(crab, 28, 20)[1]
  local batch = graphics.newSpriteBatch(screen.image("GRADIENT"), count, "stream")
  local spinners, bullets, hits = {}, {}, 0
  for i = 1, count / 180 do spinners[i] = { x = 300 + i * 137 % 680, y = 280 + i * 53 % 160 } end

  local function update(dt, tick, ship_x)
    for i, spinner in ipairs(spinners) do
      local angle = tick * 0.37 + i
      bullets[#bullets + 1] = {
        x = spinner.x, y = spinner.y, vx = math.cos(angle) * 90, vy = math.sin(angle) * 90,
        angle = angle, tint = TINTS[i % 3 + 1], life = 3,
      }
    end
    for i = #bullets, 1, -1 do
      local bullet = bullets[i]
      bullet.x, bullet.y = bullet.x + bullet.vx * dt, bullet.y + bullet.vy * dt
      bullet.life = bullet.life - dt
      local has_hit = touches(bullet, ship_x, 450)
      if has_hit then hits = hits + 1 end
      if has_hit or bullet.life <= 0 then
        bullets[i] = bullets[#bullets]
        bullets[#bullets] = nil
      end
    end
  end

  local step = screen.step(function(dt, tick)
    local ship_x = 640 + math.sin(tick / 50) * 400
    update(dt, tick, ship_x)
    for _, spinner in ipairs(spinners) do
      graphics.draw(crab, frame, spinner.x, spinner.y, 0, 1, 1, 14, 10)
    end
    graphics.draw(crab, frame, ship_x, 450, 0, 1, 1, 14, 10)
    batch:clear()
    for _, bullet in ipairs(bullets) do
      batch:setColor(bullet.tint)
      batch:add(bullet.x, bullet.y, bullet.angle, 1, 1, 8, 8)
    end
    graphics.draw(batch)
    graphics.print("Hits: " .. hits, 8, 8)
  end)
  return step, function() return hits end
end
