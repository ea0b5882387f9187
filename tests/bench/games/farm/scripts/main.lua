-- A farm from above, sorted by depth: farmers walk, rest and till the ground, each in a coroutine.
local Farmer = component "Farmer" { props = { number = 0 } }

Farmer.states = {
  initial = "working",
  working = {
    run = function(self)
      local mover = self.actor:get("Mover")
      for chore = self.number, math.maxinteger do
        mover.vx, mover.vy = math.cos(chore * 2.4) * 30, math.sin(chore * 2.4) * 30
        self.actor:set_facing(mover.vx)
        wait(0.5 + chore % 4 * 0.25)
        mover.vx, mover.vy = 0, 0
        local column, row = tiles.cell_at("soil", self.actor:position())
        tiles.set("soil", column, row, 13 + chore % 4)
        world.data.chores = world.data.chores + 1
        wait(0.5)
      end
    end,
  },
}

local Farm = component "Farm" {}

function Farm.post_init()
  world.data.chores = 0
  for i = 1, require "count" do
    world.spawn("Farmer", 40 + i * 37 % 1200, 40 + i * 91 % 640, { Farmer = { number = i } })
  end
end
