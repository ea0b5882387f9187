---The sending side of the damage contract.
local body = require "std.lib.body"
local powers = require "std.lib.powers"

local combat = {}

---@class Damage
---@field amount? number 1 unless given.
---@field source? ActorId Who is to blame: the archer, not the arrow.
---@field kind? string Such as "fire"; see `Health.immune`.
---@field team? string It spares this team.
---@field knockback? number Multiplies how far the victim is knocked back.
---@field dx? number The way that the blow travels. Away from the source unless given.
---@field dy? number

---@class Hurt: Damage
---@field current number
---@field max number

---@class Harmful: Powered
---@field damage number
---@field kind? string
---@field knockback number

---Adds the properties that `combat.damage` reads.
---@param props table<string, any>
---@return table<string, any>
function combat.props(props)
  props.damage = props.damage or prop.number { default = 1, min = 0, doc = "Health that it takes." }
  props.kind = props.kind or prop.string { doc = "The kind of damage, for `Health.immune`." }
  props.knockback = prop.number { default = 1, min = 0, doc = "Multiplies the victim's knockback." }
  return props
end

---@param actor ActorId
---@param health Health?
---@return string?
local function team_of(actor, health)
  local team = health and health.team
  if team then return team ~= "none" and team or nil end
  if actor:has_tag("player") then return "player" end
  return health and "enemy"
end

---The team that an actor fights for; nil for one without Health, such as spikes.
---@param actor ActorId
---@return string?
function combat.team(actor)
  return team_of(actor, actor:get("Health"))
end

---The tag of those whom a team hunts.
---@param team? string
---@return string
function combat.foe_tag(team)
  return team == "player" and "enemy" or "player"
end

---The nearest actor with a tag, if it passes the test. A player who fails does not hide another.
---@generic T
---@param actor ActorId
---@param tag string
---@param range? number
---@param passes fun(context: T, other: ActorId): boolean
---@param context? T
---@return ActorId?
function combat.nearest(actor, tag, range, passes, context)
  local nearest = actor:nearest(tag, range)
  if not nearest or passes(context, nearest) then return nearest end
  if tag ~= "player" or world.count(tag) == 1 then return nil end
  local found, least = nil, range or math.huge
  for _, other in ipairs(world.tagged(tag)) do
    local distance = actor:distance_to(other)
    if other ~= nearest and other ~= actor and distance <= least and passes(context, other) then
      found, least = other, distance
    end
  end
  return found
end

---@param other ActorId
---@return boolean
local function is_living(_, other)
  return not combat.is_dead(other)
end

---@param actor ActorId
---@param tag string
---@param range? number
---@return ActorId?
function combat.nearest_living(actor, tag, range)
  return combat.nearest(actor, tag, range, is_living)
end

---Whom a `spotted` is about. One without a target, as from a Relay, is about the nearest foe.
---@param actor ActorId
---@param event { target: ActorId? }
---@return ActorId?
function combat.spotted(actor, event)
  return event.target or actor:nearest(combat.foe_tag(combat.team(actor)))
end

---Whether it is gone, or is a corpse.
---@param actor ActorId
---@return boolean
function combat.is_dead(actor)
  if not actor:alive() then return true end
  local health = actor:get("Health")
  return health ~= nil and health.dead == true
end

---Whether a blow from a team would land: on a living foe, or on something tagged `hittable`.
---@param actor ActorId
---@param team? string
---@return boolean
function combat.is_target(actor, team)
  local health = actor:get("Health")
  if not health then return actor:has_tag("hittable") end
  return not health.dead and (team == nil or team_of(actor, health) ~= team)
end

---The request that a component sends to its victims.
---@param self Harmful
---@return Damage
function combat.damage(self)
  local actor = self.actor
  local amount = self.damage * powers.factor(self, "strength")
  -- Most blows need no more than four fields, and a fifth doubles a table's size.
  local damage = { amount = amount, source = actor, kind = self.kind, team = combat.team(actor) }
  if self.knockback ~= 1 then damage.knockback = self.knockback end
  return damage
end

-- Sending copies it, so one serves every blow.
local hit = { other = false }

---Sends the damage, and `hit` to the attacker if it lands.
---@param attacker ActorId
---@param victim ActorId
---@param damage Damage
---@return boolean landed
function combat.strike(attacker, victim, damage)
  local landed = combat.is_target(victim, damage.team)
  victim:send("damage", damage)
  if landed then
    hit.other = victim
    attacker:send("hit", hit)
  end
  return landed
end

---Whether an `enter` is a player coming down on the actor's head. Seen from above, none is.
---@param event { other: ActorId, ny: number }
---@return boolean
function combat.is_stomp(event)
  local other = event.other
  if event.ny >= 0 or not other:has_tag("player") then return false end
  return not combat.is_dead(other) and not body.is_weightless(other)
end

return combat
