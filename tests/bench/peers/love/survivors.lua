-- Enemies steer for the middle and away from each other, and bullets wear them down. A grid of
-- cells finds who is near.
local CELL, HALF_SIZE = 32, 6
local cells, enemies, bullets, made, hits = {}, {}, {}, 0, 0

local function key_of(column, row) return column + 100 + (row + 100) * 200 end

local function key_at(enemy)
  return key_of(math.floor(enemy.x / CELL), math.floor(enemy.y / CELL))
end

local function add(enemy)
  enemy.key = key_at(enemy)
  cells[enemy.key] = cells[enemy.key] or {}
  table.insert(cells[enemy.key], enemy)
end

local function remove(enemy)
  local cell = cells[enemy.key]
  for i = 1, #cell do
    if cell[i] == enemy then return table.remove(cell, i) end
  end
end

local function touches(enemy, x, y, radius)
  local dx = math.max(math.abs(x - enemy.x) - HALF_SIZE, 0)
  local dy = math.max(math.abs(y - enemy.y) - HALF_SIZE, 0)
  return dx * dx + dy * dy < radius * radius
end

local function near(x, y, radius)
  local found, reach = {}, radius + HALF_SIZE
  for row = math.floor((y - reach) / CELL), math.floor((y + reach) / CELL) do
    for column = math.floor((x - reach) / CELL), math.floor((x + reach) / CELL) do
      local cell = cells[key_of(column, row)]
      for i = 1, cell and #cell or 0 do
        if touches(cell[i], x, y, radius) then found[#found + 1] = cell[i] end
      end
    end
  end
  return found
end

local function spawn_enemy()
  made = made + 1
  local angle, radius = made * 2.399963, 200 + made * 37 % 600
  local x, y = math.floor(math.cos(angle) * radius), math.floor(math.sin(angle) * radius)
  enemies[#enemies + 1] = { id = made, x = x, y = y, vx = 0, vy = 0, health = 12 }
  add(enemies[#enemies])
end

local function steer(enemy)
  local x, y = enemy.x, enemy.y
  local distance = math.sqrt(x * x + y * y) + 1
  local vx, vy = math.floor(-x / distance * 40), math.floor(-y / distance * 40)
  for _, other in ipairs(near(x, y, 10)) do
    if other ~= enemy then
      local dx, dy = x - other.x, y - other.y
      local gap = math.sqrt(dx * dx + dy * dy) + 0.01
      vx, vy = vx + math.floor(dx / gap * 45), vy + math.floor(dy / gap * 45)
    end
  end
  enemy.vx, enemy.vy = vx, vy
end

local function fly(bullet, dt)
  bullet.x, bullet.y = bullet.x + bullet.vx * dt, bullet.y + bullet.vy * dt
  bullet.age = bullet.age + 1
  if bullet.age % 100 == 0 then bullet.x, bullet.y = 0, 0 end
  local hit
  for _, enemy in ipairs(near(bullet.x, bullet.y, 3)) do
    if not hit or enemy.id < hit.id then hit = enemy end
  end
  if not hit then return end
  hit.health, hits = hit.health - 1, hits + 1
  if hit.health > 0 then return end
  remove(hit)
  spawn_enemy()
end

local function move(index, dt)
  local enemy = enemies[index]
  if enemy.health == 0 then
    enemies[index] = enemies[#enemies]
    enemies[#enemies] = nil
    return
  end
  enemy.x, enemy.y = enemy.x + enemy.vx * dt, enemy.y + enemy.vy * dt
  if key_at(enemy) == enemy.key then return end
  remove(enemy)
  add(enemy)
end

return function(count)
  for _ = 1, count do spawn_enemy() end
  for i = 1, math.floor(count / 4) do
    bullets[i] = { x = 0, y = 0, vx = math.cos(i) * 400, vy = math.sin(i) * 400, age = i }
  end
  local function step(dt)
    for _, enemy in ipairs(enemies) do steer(enemy) end
    for _, bullet in ipairs(bullets) do fly(bullet, dt) end
    for index = #enemies, 1, -1 do move(index, dt) end
  end
  return step, function() return hits end
end
