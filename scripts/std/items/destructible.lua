local breakable = require "std.lib.breakable"

---@class Destructible: Breakable
---@field taken? integer
local Destructible = component "Destructible" {
  doc = "Breaks after some blows from any team, such as a crate. Sends `cracked { left }` at each "
    .. "blow but the last, and then `died`. With a Health, it breaks when that dies, and is "
    .. "gone when that says.",
  props = {
    hits = prop.integer { default = 1, min = 1, doc = "Blows that break it." },
    debris = prop.prototype { doc = "What it leaves in its place." },
    linger = prop.number { default = 0, min = 0, doc = "Seconds that it stays, for a clip." },
  },
}

breakable.install(Destructible)

Destructible.post_init = Destructible.become_hittable
Destructible.on_destroy = Destructible.give_up_hittable

---@param source? ActorId
function Destructible:take_blow(source)
  self.taken = (self.taken or 0) + 1
  if self.taken >= self.hits then return self:break_up(source) end
  self.actor:send("cracked", { left = self.hits - self.taken, source = source })
end

---@param source? ActorId
function Destructible:break_up(source)
  self.broken = true
  local mover = self.actor:get("Mover")
  if mover then mover.solid, mover.one_way = false, false end
  if self.debris then world.spawn(self.debris, self.actor:position()) end
  self:die(source)
  if not (self.keepers or self.actor:has("Health")) then self:finish(self.linger) end
end
