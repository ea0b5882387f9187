local activation = require "std.lib.activation"
local combat = require "std.lib.combat"

---@class Hazard: Harmful, Switchable
---@field due? table<ActorId, number> When each actor inside is hurt next.
---@field dead? boolean
local Hazard = component "Hazard" {
  doc = "Damages whoever touches its Trigger: spikes, or an enemy's body. It spares its own team "
    .. "and a player who stomps on it, and is harmless once dead. Sends `hit { other }`.",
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

-- Times are sums of sixtieths, which are not exact.
local SLACK = 1e-6

---@param other ActorId
function Hazard:hold(other)
  self.due = self.due or {}
  self.due[other] = world.time() + self.cooldown
  if not self:time_left("hurt_again") then self:after("cooldown", "hurt_again") end
end

---@param other ActorId
function Hazard:hurt(other)
  combat.strike(self.actor, other, combat.damage(self))
  self:hold(other)
end

function Hazard:hurt_again()
  local before, now = self.due or {}, world.time()
  local due, soonest = {}, math.huge
  for _, other in ipairs(self.actor:get("Trigger"):overlapping(self.area)) do
    due[other] = before[other] or now
    if due[other] <= now + SLACK then
      combat.strike(self.actor, other, combat.damage(self))
      due[other] = now + self.cooldown
    end
    soonest = math.min(soonest, due[other])
  end
  self.due = soonest < math.huge and due or nil
  if self.due then self:after(math.max(soonest - now - SLACK, 0), "hurt_again") end
end

---@param event { other: ActorId, area: string?, ny: number }
function Hazard:on_enter(event)
  if not self.active or self.dead or (self.area and event.area ~= self.area) then return end
  if combat.is_stomp(event) and self.actor:has("Stompable") then
    self:hold(event.other)
  else
    self:hurt(event.other)
  end
end

function Hazard:refresh()
  self:cancel("hurt_again")
  if self.active and not self.dead then
    self:hurt_again()
  else
    self.due = nil
  end
end

function Hazard:on_died()
  self.dead = true
  self:refresh()
end

function Hazard:on_revived()
  self.dead = nil
  self:refresh()
end
