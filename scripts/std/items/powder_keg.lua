local breakable = require "std.lib.breakable"
local combat = require "std.lib.combat"

---@class PowderKeg: Breakable, Harmful
---@field culprit? ActorId Who set it off.
---@field exploded? boolean
---@field doomed? boolean A blast has reached it already.
local PowderKeg = component "PowderKeg" {
  doc = "Explodes a moment after a blow or `ignite`, and at once at a Projectile's `impact`. The "
    .. "blast hurts every team, through walls too, and sets off other kegs. Sends `ignited`, "
    .. "`exploded` and `died`. With a Health or a Destructible, it is lit when that dies.",
  props = combat.props {
    damage = prop.number { default = 3, min = 0, doc = "Health that the blast takes." },
    kind = prop.string { default = "explosion", doc = "The kind of damage, for `Health.immune`." },
    radius = prop.number {
      default = 64,
      min = 0,
      handle = "radius",
      doc = "Pixels that the blast reaches.",
    },
    fuse = prop.number { default = 0.15, min = 0, doc = "Seconds from being lit to the blast." },
    lit = prop.boolean { default = false, doc = "It starts lit, like thrown dynamite." },
    push = prop.number { default = 300, min = 0, doc = "Speed that it gives to rigid bodies." },
    effect = prop.prototype { doc = "What it leaves in its place, such as a fireball." },
  },
}

breakable.install(PowderKeg)

---Whether a sibling decides how many blows it can take.
---@return boolean
function PowderKeg:is_sturdy()
  return self.actor:has("Health") or self.actor:has("Destructible")
end

function PowderKeg:post_init()
  if not self.actor:has("Projectile") then self:become_hittable() end
  if self:is_sturdy() then self.actor:send("keep") end
  if self.lit then self:break_up() end
end

function PowderKeg:on_destroy()
  self:give_up_hittable()
  if self:is_sturdy() then self.actor:send("stop_keeping") end
end

---@param source? ActorId
function PowderKeg:break_up(source)
  if self.broken then return end
  self.broken, self.culprit = true, source
  self.actor:send("ignited", { source = source })
  self:after("fuse", "explode")
end

---@param source? ActorId
function PowderKeg:take_blow(source)
  if not self:is_sturdy() then self:break_up(source) end
end

---@param event { source: ActorId? }
function PowderKeg:on_ignite(event)
  self:break_up(event.source)
end

function PowderKeg:blast()
  local actor = self.actor
  local x, y = actor:position()
  local damage = combat.damage(self)
  damage.team, damage.source = nil, self.culprit or actor
  for _, other in ipairs(physics.overlap_circle(x, y, self.radius)) do
    -- A heap of kegs would otherwise send each other a blow for every pair.
    local keg = other:get("PowderKeg")
    if not (keg and keg.doomed) then
      if keg and not keg:is_sturdy() then keg.doomed = true end
      local dx, dy = actor:direction_to(other)
      damage.dx, damage.dy = dx, dy
      other:send("damage", damage)
      local rigid = other:get("Physics")
      if rigid and rigid.body == "dynamic" then
        rigid:apply_impulse(dx * self.push * rigid.mass, dy * self.push * rigid.mass)
      end
    end
  end
end

function PowderKeg:explode()
  if self.exploded then return end
  self.exploded, self.broken, self.doomed = true, true, true
  self:blast()
  if self.effect then world.spawn(self.effect, self.actor:position()) end
  self.actor:send("exploded", { radius = self.radius })
  self:die(self.culprit)
  self:finish()
end

PowderKeg.on_impact = PowderKeg.explode
