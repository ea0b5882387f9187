local body = require "std.lib.body"
local combat = require "std.lib.combat"

---@class Attacker: Component
---@field target? ActorId
---@field ready_at? number
local Attacker = component "Attacker" {
  doc = "Uses its actor's weapons on a target, from `spotted { target }` until `lost`: it sends "
    .. "`use_melee` from close by and `use_ranged` from farther off.",
  props = {
    melee_range = prop.number {
      default = 0,
      min = 0,
      handle = "radius",
      doc = "Pixels between centres, for Melee. At 0, it strikes when the blow would reach.",
    },
    ranged_range = prop.number {
      default = 200,
      min = 0,
      handle = "radius",
      doc = "Pixels between centres, for Ranged.",
    },
    melee = prop.string { default = "Melee", doc = "What it strikes with: Melee, or an heir." },
    ranged = prop.string { doc = "Which heir of Ranged it fires, if the actor has several." },
    interval = prop.number { default = 1, min = 0, doc = "Seconds from one attack to the next." },
    reaction = prop.number { default = 0.3, min = 0, doc = "Seconds before its first attack." },
  },
}

local INTERVAL = 0.1

---@param event { target: ActorId? }
function Attacker:on_spotted(event)
  self.target = combat.spotted(self.actor, event)
  if not self.target then return self:on_lost() end
  self.ready_at = math.max(self.ready_at or 0, world.time() + self.reaction)
  self:every(INTERVAL, "consider")
end

function Attacker:on_lost()
  self.target = nil
  self:cancel("consider")
end

Attacker.on_died = Attacker.on_lost

---@param target ActorId
---@return boolean
function Attacker:can_strike(target)
  local melee = self.actor:get(self.melee) --[[@as Melee?]]
  if not melee then return false end
  if self.melee_range > 0 then return self.actor:distance_to(target) <= self.melee_range end
  return body.gap(self.actor, target) <= melee.reach
end

function Attacker:consider()
  local actor, target = self.actor, self.target
  if world.time() + INTERVAL / 2 < self.ready_at then return end
  if not target or combat.is_dead(target) then return self:on_lost() end
  if self:can_strike(target) then
    actor:send("use_melee", { target = target, weapon = self.melee })
  elseif actor:distance_to(target) <= self.ranged_range then
    actor:send("use_ranged", { target = target, weapon = self.ranged })
  end
end

function Attacker:on_attack()
  self.ready_at = world.time() + self.interval
end

Attacker.on_shoot = Attacker.on_attack
