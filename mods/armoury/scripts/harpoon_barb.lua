---@class HarpoonBarb: Component
local HarpoonBarb = component "HarpoonBarb" {
  doc = "Leaves a foothold in the wall of tiles that stops its shot, which a boss stops too.",
  requires = { "Projectile", "Mover" },
  props = { foothold = prop.prototype { doc = "What sticks out of the wall. It gets `lodged`." } },
}

-- From the middle of the shot back to the middle of the shaft that is left showing.
local SHAFT = 6

---@param event { other: ActorId }
function HarpoonBarb:on_hit(event)
  if event.other:has_tag("boss") then self.actor:destroy() end
end

---@param event { other: ActorId? }
function HarpoonBarb:on_hit_wall(event)
  -- Seen from above there is nothing to climb, and a gate or a crate may move away.
  if event.other or world.gravity == 0 then return end
  local x, y = self.actor:position()
  local facing = self.actor:facing()
  local placing = { Position = { facing = facing } }
  world.spawn(self.foothold, x - facing * SHAFT, y, placing):send("lodged")
end
