local combat = require "std.lib.combat"
local powers = require "std.lib.powers"

---@class Hitbox: Harmful
local Hitbox = component "Hitbox" {
  doc = "Damages, once, whoever enters an area of its Trigger, such as one that a clip's frames "
    .. "turn on. Sends `hit { other }`.",
  requires = { "Trigger" },
  props = combat.props {
    area = prop.string { doc = "The Trigger's area that hurts. Any, if left out." },
  },
}

powers.install(Hitbox)

---@param event { other: ActorId, area: string? }
function Hitbox:on_enter(event)
  if (self.area and event.area ~= self.area) or combat.is_dead(self.actor) then return end
  combat.strike(self.actor, event.other, combat.damage(self))
end
