-- Each guard has a state, a timer, a reference, an id, a table and a few plain fields.
local Guard = component "Guard" { props = { speed = 40 }, vars = { health = 3, loot = { "coin" } } }

function Guard:post_init()
  self.mover = self.actor:get("Mover")
  self.home_x, self.home_y = self.actor:position()
  self.friend = world.data.newest
  self:every(1 + math.random(), "turn")
  self:turn()
end

function Guard:turn() self.mover.vx = (math.random() - 0.5) * self.speed end

Guard.states = { initial = "watch", watch = {} }

local Clerk = component "Clerk" {}

function Clerk:init()
  for i = 1, require "count" do
    world.data.newest = world.spawn("Guard", i % 300 * 40, i // 300 * 40)
  end
end

local updates = 0

function Clerk:on_any_loaded() updates = 0 end

function Clerk:update()
  updates = updates + 1
  if updates % 20 == 10 then world.save("bench") end
  if updates % 20 == 0 then world.load("bench") end
end
