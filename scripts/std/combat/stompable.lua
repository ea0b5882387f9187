local body = require "std.lib.body"
local combat = require "std.lib.combat"

---@class Stompable: Component
local Stompable = component "Stompable" {
  doc = "Takes damage of the kind `stomp` when a player comes down on its Trigger, and bounces "
    .. "them off. Sends `stomped { by }`.",
  requires = { "Trigger" },
  props = {
    damage = prop.number { default = 1, min = 0, doc = "Health that a stomp takes from it." },
    bounce_height = prop.number { default = 48, min = 0, doc = "Pixels that the player bounces." },
    area = prop.string { doc = "The Trigger's area to land on. Any, if left out." },
  },
}

---Keeps it from rising into the player whom it has bounced: a jump ends, and a flyer's climb is
---added to the bounce.
---@param player ActorId
---@return number height Of the bounce.
function Stompable:part_from(player)
  local own, theirs = body.of(self.actor), body.of(player)
  if not (own and theirs) or own.vy >= 0 then return self.bounce_height end
  local gravity = math.abs(body.gravity(theirs))
  if not body.floats(own) then own.vy = 0 end
  local speed = math.sqrt(2 * gravity * self.bounce_height) - own.vy
  return speed * speed / (2 * gravity)
end

---@param event { other: ActorId, area: string?, ny: number }
function Stompable:on_enter(event)
  if self.area and event.area ~= self.area then return end
  if not combat.is_stomp(event) or combat.is_dead(self.actor) then return end
  local by = event.other
  by:send("bounce", { height = self:part_from(by) })
  self.actor:send("stomped", { by = by })
  self.actor:send("damage", { amount = self.damage, source = by, kind = "stomp", knockback = 0 })
end
