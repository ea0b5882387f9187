local Vector = require "lib.vector"

component "Bag" { props = { size = 3 }, vars = { items = {} } }

local Steered = component "Steered" { requires = { "Mover" }, props = { jump = 300 } }
function Steered:post_init() self.mover = self.actor:get("Mover") end
function Steered:update()
  self.mover.vx = input.axis("left", "right") * settings.get("pace", 100)
  if input.pressed("jump") and self.mover.on_ground then self.mover.vy = -self.jump end
end

local Walker = component "Walker" { props = { speed = 40 }, vars = { heading = 1, turns = 0 } }
function Walker:post_init()
  self.mover = self.actor:get("Mover")
  self:every(0.35, "spark")
end
function Walker:spark()
  local x, y = self.actor:position()
  self.last_spark = world.spawn("Spark", x, y, { Mover = { vy = -math.random(300) } })
  self.last_place = Vector.new(x, y)
end
function Walker:on_hit_wall() self:go("rest") end
Walker.states = {
  initial = "walk",
  walk = { update = function(self) self.mover.vx = self.heading * self.speed end },
  rest = {
    enter = function(self) self.heading, self.turns = -self.heading, self.turns + 1 end,
    after = { 0.3, "walk" },
  },
}

local Fading = component "Fading" {}
function Fading:init() self:after(0.2 + math.random(), "vanish") end
function Fading:vanish() self.actor:destroy() end

local Counter = component "Counter" { vars = { visits = {} } }
function Counter:on_enter(event) self.visits[event.other] = (self.visits[event.other] or 0) + 1 end

local Keeper = component "Keeper" {}
function Keeper:init() world.data.inits = (world.data.inits or 0) + 1 end
function Keeper:update()
  if input.pressed("save") then world.save("quick") end
  if input.pressed("load") and #world.saves() > 0 then world.load("quick") end
end
function Keeper:on_any_saved() self.heard = "saved" end
function Keeper:on_any_save_failed() self.heard = "save_failed" end
function Keeper:on_any_load_failed() self.heard = "load_failed" end
