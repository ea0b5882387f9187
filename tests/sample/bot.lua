-- Plays the sample game as a person would: it looks at the world, and only ever presses actions.
local routes = require "tests.sample.routes"

local Bot = {}
Bot.__index = Bot

local CELL = 16
local ACTIONS = { "left", "right", "up", "down", "jump", "attack", "confirm" }
local PATIENCE = 900 -- ticks for one step

local function read_route(text)
  local steps = {}
  for move, column, row in text:gmatch("(%a+) ([%d.]+),([%d.]+)") do
    table.insert(steps, { move = move, x = (column + 0.5) * CELL, y = row * CELL })
  end
  return steps
end

function Bot.new(t) return setmetatable({ t = t }, Bot) end

function Bot:steer(x)
  self.keys.right, self.keys.left = x - self.x > 2, self.x - x > 2
  return math.abs(x - self.x) <= 3
end

function Bot:mash(action) self.keys[action] = world.tick() % 2 == 0 end

-- Jumps from the ground, and holds on for the full height.
function Bot:leap() self.keys.jump = not self.held.jump or not self.mover.on_ground end

-- The first actor with the tag that is within a box around the player, and its offset.
function Bot:near(tag, reach_x, reach_y)
  for _, actor in ipairs(world.tagged(tag)) do
    local x, y = actor:position()
    if math.abs(x - self.x) < reach_x and math.abs(y - self.y) < reach_y then
      return actor, x - self.x, y - self.y
    end
  end
end

-- Returns true while it is busy with a foe.
function Bot:fight()
  local foe, dx = self:near("enemy", 36, 20)
  if not foe then
    foe, dx = self:near("obstacle", 26, 30)
  end
  if not foe or not self.mover.on_ground then return false end
  if dx * self.player:facing() < 0 then self:steer(self.x + dx) else self:mash("attack") end
  return true
end

-- Jumps over whatever is flying at it along the ground.
function Bot:dodge()
  local shot, dx = self:near("danger", 46, 14)
  if shot and shot:get("Mover").vx * dx < 0 then self:leap() end
end

local moves = {}

function moves.dash(self, step) return self:steer(step.x) and self.mover.on_ground end

function moves.walk(self, step)
  self:dodge()
  if self:fight() then return false end
  if self.mover.on_wall then self:leap() end
  return moves.dash(self, step) and math.abs(self.feet - step.y) < CELL
end

function moves.jump(self, step)
  if self.flew and self.mover.on_ground then return true end
  self.flew = self.flew or not self.mover.on_ground
  if not self.flew and self:near("swimmer", 64, 56) and not self.mover.ground then return false end
  if self:near("enemy", 36, 30) then self:mash("attack") end
  self:steer(step.x)
  self:leap()
end

function moves.strike(self, step)
  if self.ticks < 3 then self:steer(step.x) else self:mash("attack") end
  return self.ticks > 20
end

function moves.climb(self, step)
  self.keys.up, self.keys.down = self.feet > step.y, self.feet < step.y
  if not self.mover.climbing then self:steer(step.x) end
  return math.abs(self.feet - step.y) < 1 and self.mover.on_ground
end

function moves.board(self, step)
  local ground = self.mover.ground
  local ferry = world.nearest("ferry", step.x, step.y, 16)
  if ferry and (self.flew or ferry:get("Mover").vx == 0 and ferry:get("Mover").vy == 0) then
    self.flew = true
    if self.feet > step.y + CELL / 2 then self:leap() end
    return self:steer(ferry:position()) and ground == ferry
  end
  self:fight()
end

function moves.ride(self, step)
  if not self:fight() and self.mover.ground then self:steer(self.mover.ground:position()) end
  return math.abs(self.x - step.x) < 14 and math.abs(self.feet - step.y) < 4
end

function moves.roam(self, step)
  local foe, dx, dy = self:near("enemy", 30, 30)
  local size = { width = 12, height = 12 }
  local way = physics.find_path(self.x, self.y, step.x, step.y + CELL / 2, size)
  local corner = way and way[1] or { x = step.x, y = step.y }
  if foe then
    local across = math.abs(dx) > math.abs(dy)
    corner = { x = self.x + (across and dx or 0), y = self.y + (across and 0 or dy) }
    self:mash("attack")
  end
  self.keys.right, self.keys.left = corner.x - self.x > 0.8, self.x - corner.x > 0.8
  self.keys.down, self.keys.up = corner.y - self.y > 0.8, self.y - corner.y > 0.8
  return math.abs(self.x - step.x) < 4 and math.abs(self.y - step.y - CELL / 2) < 4
end

function moves.duel(self, step)
  self.ticks = 0
  local boss, prize = world.first("boss"), world.with("Exit")[1]
  local state = boss and boss:get("Admiral").state
  if self.mover.on_ground and self.feet < step.y - 1 and (not boss or state == "dazed") then
    self.keys.down = true
    return self:mash("jump")
  end
  if not boss then return prize and self:steer(prize:position()) and false end
  local dx = boss:position() - self.x
  if state == "dazed" then
    if math.abs(dx) > 48 or dx * self.player:facing() < 0 then
      self:steer(self.x + dx)
    else
      self:mash("attack")
    end
  elseif math.abs(dx) < 80 and math.abs(boss:get("Mover").vx) > 100
    and boss:get("Mover").on_ground then
    self:steer(self.x + dx)
    self:leap()
  elseif math.abs(dx) < 90 then
    local room = dx > 0 and self.x > 30 or dx < 0 and self.x < 354
    self:steer(room and self.x - dx or self.x + dx)
    if not room then self:leap() end
  elseif self:near("minion", 36, 20) then
    self:fight()
  end
  self:dodge()
end

function Bot:begin_step(index) self.index, self.ticks, self.flew = index, 0, false end

-- After a death or a fall, takes the route up again at the nearest plain walk on this height.
function Bot:find_way()
  local best, best_distance = 1, math.huge
  for index, step in ipairs(self.route) do
    local distance = math.abs(step.x - self.x) + math.abs(step.y - self.feet) * 6
    if step.move == "walk" and index <= self.index and distance < best_distance then
      best, best_distance = index, distance
    end
  end
  self:begin_step(best)
end

function Bot:play()
  local player = self.player
  self.mover, self.x, self.y = player:get("Mover"), player:position()
  self.feet = self.y + self.mover.height / 2
  if self.mover.vy < 0 and self.held.jump then self.keys.jump = true end
  if player:get("Health").dead then
    self.lost = true
  elseif self.lost or self.ticks > PATIENCE then
    self.lost = false
    self:find_way()
  else
    local step = self.route[self.index]
    self.ticks = self.ticks + 1
    if moves[step.move](self, step) then self:begin_step(math.min(self.index + 1, #self.route)) end
  end
end

-- Decides what to press, and runs one tick. On a menu it takes the first choice.
function Bot:tick()
  self.held, self.keys, self.player = self.keys or {}, {}, world.first("player")
  if world.level() ~= self.level then
    self.level, self.lost = world.level(), false
    self.route = read_route(routes[self.level] or "")
    self:begin_step(1)
  end
  if #self.route == 0 then
    self:mash("confirm")
  elseif self.player then
    self:play()
  end
  for _, action in ipairs(ACTIONS) do
    if self.keys[action] then self.t:hold(action) else self.t:release(action) end
  end
  self.t:step()
end

-- Plays until the level changes, and returns the new one.
function Bot:finish_level()
  local level = world.level()
  for _ = 1, 60 * 60 * 5 do
    self:tick()
    if world.level() ~= level then return world.level() end
  end
  error(("stuck in %s at %.0f,%.0f, on step %d"):format(level, self.x, self.y, self.index))
end

return Bot
