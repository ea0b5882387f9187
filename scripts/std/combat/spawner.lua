local activation = require "std.lib.activation"
local combat = require "std.lib.combat"

---@class Spawner: Switchable
---@field children ActorId[] Those that were alive when it last looked.
---@field made integer
local Spawner = component "Spawner" {
  doc = "Makes actors at intervals. Sends `spawned { child }`, and `cleared` once it has made its "
    .. "total and they are all dead or gone.",
  props = {
    prototype = prop.prototype { doc = "What it makes." },
    interval = prop.number { default = 2, min = 0, doc = "Seconds between two." },
    max_alive = prop.integer { default = 3, min = 1, doc = "It waits while this many live." },
    total = prop.integer { default = 0, min = 0, doc = "How many it ever makes; 0 is no end." },
    range = prop.number {
      default = 0,
      min = 0,
      handle = "radius",
      doc = "It waits for a player this near, unless 0.",
    },
    offset_x = prop.number { default = 0, doc = "Pixels in front of it that they appear." },
    offset_y = prop.number { default = 0, doc = "Pixels below it that they appear." },
    active = activation.prop "It makes them",
  },
  vars = { children = {}, made = 0 },
}

activation.install(Spawner)
activation.install_death(Spawner)

function Spawner:refresh()
  if self.active and self.prototype and not self.dead then
    self:every("interval", "produce")
  else
    self:cancel("produce")
  end
end

Spawner.post_init = Spawner.refresh

function Spawner:forget_the_dead()
  local children, living = self.children, 0
  for i = 1, #children do
    local child = children[i]
    children[i] = nil
    if not combat.is_dead(child) then
      living = living + 1
      children[living] = child
    end
  end
end

function Spawner:produce()
  local actor = self.actor
  local finished = self.total > 0 and self.made >= self.total
  if finished or #self.children >= self.max_alive then self:forget_the_dead() end
  if finished and #self.children == 0 then
    self:cancel("produce")
    actor:send("cleared")
  end
  if finished or #self.children >= self.max_alive then return end
  if self.range > 0 and not actor:nearest("player", self.range) then return end

  local x, y = actor:position()
  local facing = actor:facing()
  x, y = x + self.offset_x * facing, y + self.offset_y
  local child = world.spawn(self.prototype, x, y, { Position = { facing = facing } })
  self.children[#self.children + 1] = child
  self.made = self.made + 1
  actor:send("spawned", { child = child })
end
