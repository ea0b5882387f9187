---@class Bounce: Component
local Bounce = component "Bounce" {
  doc = "Makes a Mover bounce off floors and walls and come to rest, like dropped loot. Sends "
    .. "`bounced` at each hop.",
  requires = { "Mover" },
  props = {
    bounciness = prop.number { default = 0.45, min = 0, max = 1, doc = "The share of speed kept." },
    friction = prop.number {
      default = 0.3,
      min = 0,
      max = 1,
      doc = "The share of its sideways speed that each landing takes.",
    },
  },
}

-- A hop slower than this is too small to see.
local RESTING_SPEED = 40

---@param event { speed: number }
function Bounce:on_landed(event)
  local mover, speed = self.actor:get("Mover"), event.speed * self.bounciness
  if speed < RESTING_SPEED then
    if self.friction > 0 then mover.vx = 0 end
    return
  end
  mover.vx, mover.vy = mover.vx * (1 - self.friction), -speed
  self.actor:send("bounced")
end

---@param event { speed: number, nx: number }
function Bounce:on_hit_wall(event)
  self.actor:get("Mover").vx = event.nx * event.speed * self.bounciness
end

---@param event { speed: number }
function Bounce:on_hit_ceiling(event)
  self.actor:get("Mover").vy = event.speed * self.bounciness
end
