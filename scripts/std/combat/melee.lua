local body = require "std.lib.body"
local combat = require "std.lib.combat"
local weapon = require "std.lib.weapon"

---@class Melee: Weapon, Harmful
local Melee = component "Melee" {
  doc = "Strikes whatever is in front, at its action or the event `use_melee { target }`. Sends "
    .. "`attack`, then `struck` and a `hit { other }` for each victim, then `attack_ended`.",
  phase = "input",
  props = weapon.props(combat.props {
    reach = prop.number {
      default = 24,
      min = 0,
      doc = "Pixels that it reaches past its body. At 0 it leaves the damage to a Hitbox.",
    },
  }),
}

weapon.install(Melee, { component = "Melee", request = "use_melee", start = "attack" })

---@param event { target: ActorId? }
function Melee:on_use_melee(event)
  self:begin(event.target)
end

---The blow along one axis: as wide as the body across it, and from the centre outwards along it.
---@param centre number
---@param size number
---@param direction number
---@param reach number
---@return number middle
---@return number length
local function span(centre, size, direction, reach)
  local length, along = size / 2 + reach, math.abs(direction)
  return centre + direction * length / 2, along * length + (1 - along) * size
end

function Melee:deliver()
  local actor = self.actor
  actor:send("struck")
  if self.reach == 0 then return end
  local x, y = actor:position()
  local width, height = body.size(actor)
  local damage = combat.damage(self)
  damage.dx, damage.dy = self:direction()
  x, width = span(x, width, damage.dx, self.reach)
  y, height = span(y, height, damage.dy, self.reach)
  for _, other in ipairs(physics.overlap_box(x, y, width, height)) do
    if other ~= actor then combat.strike(actor, other, damage) end
  end
end
