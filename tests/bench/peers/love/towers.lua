-- Tower defence: creeps with health bars walk in lanes, and towers fire homing shots at them.
local screen = require "screen"

local function nearest(creeps, x, y, range)
  local best, least = nil, range * range
  for _, creep in ipairs(creeps) do
    local square = (creep.x - x) ^ 2 + (creep.y - y) ^ 2
    if square < least then best, least = creep, square end
  end
  return best
end

local function remove(list, index)
  list[index] = list[#list]
  list[#list] = nil
end

return function(count)
  local graphics, crab, dot = love.graphics, screen.image("CRAB"), screen.image("GRADIENT")
  local frames = screen.frames(crab, 28, 20)
  local creeps, towers, shots, figures, hits = {}, {}, {}, {}, 0
  for i = 1, count do
    creeps[i] = { x = i * 37 % 1280, y = 40 + i % 6 * 128, speed = 30 + i % 20, hp = 5 }
  end
  for i = 1, count / 5 do towers[i] = { x = i * 53 % 1280, y = 104 + i % 5 * 128 } end

  local function hit(creep)
    figures[#figures + 1] = { x = creep.x, y = creep.y, age = 0 }
    hits = hits + 1
    creep.hp = creep.hp > 1 and creep.hp - 1 or 5
  end

  local function update(dt, tick)
    for _, tower in ipairs(towers) do
      local target = tick % 30 == 0 and nearest(creeps, tower.x, tower.y, 120)
      if target then shots[#shots + 1] = { x = tower.x, y = tower.y, target = target } end
    end
    for _, creep in ipairs(creeps) do creep.x = (creep.x + creep.speed * dt) % 1280 end
    for i = #shots, 1, -1 do
      local shot = shots[i]
      local dx, dy = shot.target.x - shot.x, shot.target.y - shot.y
      local distance = math.sqrt(dx * dx + dy * dy)
      if distance < 6 then
        hit(shot.target)
        remove(shots, i)
      else
        shot.x, shot.y = shot.x + dx / distance * 200 * dt, shot.y + dy / distance * 200 * dt
      end
    end
    for i = #figures, 1, -1 do
      figures[i].age = figures[i].age + dt
      if figures[i].age >= 0.5 then remove(figures, i) end
    end
  end

  local function draw(tick)
    local frame = frames[math.floor(tick / 6) % #frames + 1]
    for _, creep in ipairs(creeps) do graphics.draw(crab, frame, creep.x - 14, creep.y - 10) end
    for _, tower in ipairs(towers) do graphics.draw(dot, tower.x, tower.y, 0, 2, 2, 8, 8) end
    for _, shot in ipairs(shots) do graphics.draw(dot, shot.x, shot.y, 0, 0.5, 0.5, 8, 8) end
    graphics.setColor(0.44, 0.88, 0.44)
    for _, creep in ipairs(creeps) do
      if creep.hp < 5 then graphics.rectangle("fill", creep.x - 10, creep.y - 14, creep.hp * 4, 2) end
    end
    graphics.setColor(1, 1, 1)
    for _, figure in ipairs(figures) do graphics.print("-1", figure.x, figure.y - figure.age * 40) end
  end

  local step = screen.step(function(dt, tick)
    update(dt, tick)
    draw(tick)
  end)
  return step, function() return hits end
end
