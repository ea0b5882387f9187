-- A shooter: spinners fire a turned and tinted bullet in each tick, at a ship that weaves.
local TINTS = { "#ff8080", "#80ff80", "#8080ff" }

local Spinner = component "Spinner" { props = { number = 0 } }

function Spinner:update()
  local x, y = self.actor:position()
  local angle = world.tick() * 0.37 + self.number
  world.spawn("Bullet", x, y, {
    Position = { angle = math.deg(angle) },
    Render = { tint = TINTS[self.number % 3 + 1] },
    Mover = { vx = math.cos(angle) * 90, vy = math.sin(angle) * 90 },
  })
end

local Ship = component "Ship" { vars = { hits = 0 } }

function Ship:update() self.actor:set_position(640 + math.sin(world.tick() / 50) * 400, 450) end

function Ship:on_enter(event)
  self.hits = self.hits + 1
  event.other:destroy()
end

function Ship:draw_ui() draw.text("Hits: " .. self.hits, 8, 8) end

for i = 1, require "count" // 180 do
  world.spawn("Spinner", 300 + i * 137 % 680, 280 + i * 53 % 160, { Spinner = { number = i } })
end
world.spawn("Ship", 640, 450, { name = "ship" })
