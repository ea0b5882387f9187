local activation = require "std.lib.activation"
local combat = require "std.lib.combat"

---@class Hazard: Harmful, Switchable
---@field due? table<ActorId, number> When each one inside is hurt next. Set while its timer runs.
local Hazard = component "Hazard" {
  doc = "Damages whoever touches its Trigger: spikes, or an enemy's body. An enemy spares its own "
    .. "team, breakables and a player who stomps on it, and is harmless once dead. Sends "
    .. "`hit { other }`.",
  requires = { "Trigger" },
  props = combat.props {
    cooldown = prop.number {
      default = 0.5,
      min = 0,
      doc = "Seconds until it hurts again someone who stays inside.",
    },
    area = prop.string { doc = "The Trigger's area that hurts. Any, if left out." },
    active = activation.prop "It hurts",
  },
}

activation.install(Hazard)
activation.install_death(Hazard)

-- Times are sums of sixtieths, which are not exact.
local SLACK = 1e-6

---A creature walks past kegs and crates, and its friends do not keep its timer running.
---@param other ActorId
---@param team? string
---@return boolean
local function is_spared(other, team)
  if not team then return false end
  return combat.team(other) == team or (other:has_tag("hittable") and not other:has("Health"))
end

---@param other ActorId
function Hazard:hold(other)
  local time = world.time() + self.cooldown
  if self.due then
    self.due[other] = time
  else
    self.due = { [other] = time }
    self:after("cooldown", "hurt_again")
  end
end

function Hazard:hurt_again()
  local before, inside = self.due, self.actor:get("Trigger"):overlapping(self.area)
  self.due = nil
  if #inside == 0 then return end
  local due, now, soonest = {}, world.time(), math.huge
  local damage = combat.damage(self)
  for _, other in ipairs(inside) do
    if not is_spared(other, damage.team) then
      due[other] = before and before[other] or now
      if due[other] <= now + SLACK then
        combat.strike(self.actor, other, damage)
        due[other] = now + self.cooldown
      end
      soonest = math.min(soonest, due[other])
    end
  end
  if soonest == math.huge then return end
  self.due = due
  self:after(math.max(soonest - now - SLACK, 0), "hurt_again")
end

---@param event { other: ActorId, area: string?, ny: number }
function Hazard:on_enter(event)
  if not self.active or self.dead or (self.area and event.area ~= self.area) then return end
  local damage = combat.damage(self)
  if is_spared(event.other, damage.team) then return end
  local stomped = combat.is_stomp(event) and self.actor:has("Stompable")
  if not stomped then combat.strike(self.actor, event.other, damage) end
  self:hold(event.other)
end

function Hazard:refresh()
  self:cancel("hurt_again")
  if self.active and not self.dead then
    self:hurt_again()
  else
    self.due = nil
  end
end
