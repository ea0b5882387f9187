---@class Darter: Component
---@field mover Mover
---@field home_x number
---@field home_y number
local Darter = component "Darter" {
  doc = "Circles its start. Near a player it buzzes a warning, then darts at where they were.",
  requires = { "Mover" },
  phase = "ai",
  props = { sight = 90, speed = 170, radius = 14, warning = 0.6, rest = 1.5 },
}

function Darter:post_init()
  self.mover = self.actor:get("Mover")
  self.home_x, self.home_y = self.actor:position()
end

---Steers for a point that goes round its home.
function Darter:circle()
  local x, y = self.actor:position()
  local angle = world.time() * 3
  self.mover.vx = (self.home_x + math.cos(angle) * self.radius - x) * 2
  self.mover.vy = (self.home_y + math.sin(angle) * self.radius - y) * 2
  self.actor:set_facing(self.mover.vx)
end

Darter.states = {
  initial = "watch",
  watch = {
    update = function(self)
      self:circle()
      if self.actor:nearest("player", self.sight) then return "dart" end
    end,
  },
  dart = {
    run = function(self)
      local player = self.actor:nearest("player")
      if not player then return "rest" end
      local dx, dy, distance = self.actor:direction_to(player)
      self.actor:set_facing(dx)
      self.actor:send("buzz")
      self.mover.vx, self.mover.vy = -dx * 15, -dy * 15
      wait("warning")
      self.mover.vx, self.mover.vy = dx * self.speed, dy * self.speed
      wait((distance + 20) / self.speed)
      return "rest"
    end,
  },
  rest = {
    enter = function(self) self.actor:send("calm") end,
    update = function(self) self:circle() end,
    after = { "rest", "watch" },
  },
}
