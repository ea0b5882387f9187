local body = require "std.lib.body"
local combat = require "std.lib.combat"
local maths = require "std.lib.maths"
local weapon = require "std.lib.weapon"

---@class Melee: Weapon, Harmful
local Melee = component "Melee" {
  doc = "Strikes whatever is in front and not behind a wall, at its action or the event "
    .. "`use_melee { target, weapon }`. Sends `attack`, then `struck` and a `hit { other }` for "
    .. "each victim, then `attack_ended`. Without weight, it strikes up and down at a target too.",
  phase = "input",
  props = weapon.props(combat.props {
    reach = prop.number {
      default = 24,
      min = 0,
      doc = "Pixels that it reaches past its body. At 0 it leaves the damage to a Hitbox.",
    },
    sweep = prop.number { default = 0, min = 0, doc = "Pixels that it reaches to either side." },
  }),
}

weapon.install(Melee, { component = "Melee", request = "use_melee", start = "attack" })
Melee.on_event = weapon.watch_for_cue

-- As shares of a body's height above its centre.
local SIGHT_LINES = { 0, 0.45 }

---@param event WeaponRequest
function Melee:on_use_melee(event)
  if weapon.is_meant(self, event, "Melee") then self:begin(event.target) end
end

---A whole step along each axis on which the target is clear of it, so that the blow takes in
---any target within its reach.
function Melee:way_to(target)
  if not body.is_weightless(self.actor) then return end
  local dx, dy = self.actor:direction_to(target)
  local across, down = body.gaps(self.actor, target)
  if across < 0 and down < 0 then return dx, dy end
  return across < 0 and 0 or (dx < 0 and -1 or 1), down < 0 and 0 or (dy < 0 and -1 or 1)
end

---The blow along one axis: as wide as its sweep across it, and from the centre outwards along it.
---@param melee Melee
---@param centre number
---@param size number
---@param direction number
---@return number middle
---@return number length
local function span(melee, centre, size, direction)
  local length, along = size / 2 + melee.reach, math.abs(direction)
  return centre + direction * length / 2, along * length + (1 - along) * (size + 2 * melee.sweep)
end

---Whether a wall or a shut door hides the other. Over a slope or a step, their heads still meet.
---@param actor ActorId
---@param other ActorId
---@return boolean
local function is_walled_off(actor, other)
  local x, y = actor:position()
  local other_x, other_y = other:position()
  local _, height = body.size(actor)
  local _, other_height = body.size(other)
  for _, rise in ipairs(SIGHT_LINES) do
    local from_y, to_y = y - height * rise, other_y - other_height * rise
    local hit, _, _, obstacle = physics.raycast(x, from_y, other_x, to_y)
    if not hit or obstacle == other or obstacle == actor then return false end
  end
  return true
end

function Melee:deliver()
  local actor = self.actor
  weapon.announce(self, "struck")
  if self.reach == 0 then return end
  local x, y = actor:position()
  local width, height = body.size(actor)
  local damage = combat.damage(self)
  local dx, dy = self:direction()
  damage.dx, damage.dy = maths.direction(dx, dy)
  x, width = span(self, x, width, dx)
  y, height = span(self, y, height, dy)
  for _, other in ipairs(physics.overlap_box(x, y, width, height)) do
    if other ~= actor and not is_walled_off(actor, other) then
      combat.strike(actor, other, damage)
    end
  end
end
