local body = require "std.lib.body"
local combat = require "std.lib.combat"
local ending = require "std.lib.ending"
local maths = require "std.lib.maths"
local powers = require "std.lib.powers"

---@class Health: Powered, Ending
---@field current number
---@field last_max number What `max` was before an edit.
---@field dead? boolean
---@field invulnerable? boolean For a while after being hurt.
local Health = component "Health" {
  doc = "Answers `damage { amount, source }` with `hurt { amount, current, source }`, `blocked`, "
    .. "or `died` once, and then destroys its actor. Also takes `heal { amount }`, `kill`, "
    .. "`revive`, and `keep` until `stop_keeping`. Deadly tiles and being crushed kill it. "
    .. "`current` is what is left. An actor that stays after its death is tagged `dead`.",
  props = {
    max = prop.number { default = 3, min = 0, doc = "Its health when whole." },
    invulnerability = prop.number {
      default = 0,
      min = 0,
      doc = "Seconds after being hurt or revived in which it ignores damage. It sends "
        .. "`invulnerable` and `vulnerable`.",
    },
    team = prop.string {
      doc = "Its own team's attacks spare it. If left out: `player` for an actor with that tag, "
        .. "else `enemy`. With `none`, anyone can hurt it.",
    },
    immune = prop.list { of = "string", doc = "Kinds of damage that it blocks." },
    keep = prop.boolean { default = false, doc = "The actor stays when it dies." },
    linger = prop.number { default = 0, min = 0, doc = "Seconds that it stays, for a death clip." },
    tile_damage = prop.number {
      default = 0,
      min = 0,
      doc = "Health that deadly tiles take, as the kind `deadly`. At 0 they kill.",
    },
  },
}

ending.install_keepable(Health)
powers.install(Health)

local DEADLY_INTERVAL = 0.5

-- Sending copies it, so one serves every blow.
local hurt = {}

function Health:init()
  self.current, self.last_max = self.max, self.max
end

---One that is whole stays whole, and one that is wounded stays wounded.
function Health:on_changed()
  local whole = self.current >= self.last_max and not self.dead
  self.current = whole and self.max or math.min(self.current, self.max)
  self.last_max = self.max
end

function Health:start_invulnerability()
  if self.invulnerability == 0 then return end
  self.invulnerable = true
  self:cancel("end_invulnerability")
  self:after("invulnerability", "end_invulnerability")
  self.actor:send("invulnerable")
end

function Health:end_invulnerability()
  self.invulnerable = nil
  self.actor:send("vulnerable")
end

---@param event Damage
function Health:on_damage(event)
  local actor, amount = self.actor, event.amount or 1
  if self.dead or self.invulnerable or amount <= 0 then return end
  if event.team and event.team == combat.team(actor) then return end
  local invincible = self.boosts and self.boosts.invincible
  if invincible or (event.kind and maths.contains(self.immune, event.kind)) then
    return actor:send("blocked", event)
  end
  if amount >= self.current then return self:on_kill(event) end

  self.current = self.current - amount
  hurt.amount, hurt.current, hurt.max = amount, self.current, self.max
  hurt.source, hurt.kind, hurt.knockback = event.source, event.kind, event.knockback
  hurt.dx, hurt.dy = event.dx, event.dy
  actor:send("hurt", hurt)
  self:start_invulnerability()
end

---@param event Damage
function Health:on_kill(event)
  if self.dead then return end
  self.dead, self.current = true, 0
  self.actor:send("died", { source = event.source, kind = event.kind })
  if self.keep or self.keepers or self.linger > 0 then self.actor:add_tag("dead") end
  if not (self.keep or self.keepers) then self:finish(self.linger) end
end

---@param event { amount: number? } All that it lacks, unless given.
function Health:on_heal(event)
  local amount = math.min(event.amount or self.max, self.max - self.current)
  if self.dead or amount <= 0 then return end
  self.current = self.current + amount
  self.actor:send("healed", { amount = amount, current = self.current, max = self.max })
end

function Health:on_revive()
  if not self.dead then return end
  self:cancel("on_dispose")
  self.dead, self.current = nil, self.max
  self.actor:remove_tag("dead")
  self.actor:send("revived")
  self:start_invulnerability()
  -- By then physics has seen where it is now, which may be in deadly tiles that it never left.
  self:cancel("check_tiles")
  self:after(body.settling_time(), "check_tiles")
end

---@param event { other: ActorId? }
function Health:on_crushed(event)
  if maths.contains(self.immune, "crush") then return end
  self:on_kill { source = event.other, kind = "crush" }
end

function Health:on_touched_deadly()
  if not maths.contains(self.immune, "deadly") then
    if self.tile_damage == 0 then return self:on_kill { kind = "deadly" } end
    self:on_damage { amount = self.tile_damage, kind = "deadly" }
  end
  self:cancel("check_tiles")
  self:after(DEADLY_INTERVAL, "check_tiles")
end

function Health:check_tiles()
  local own = body.of(self.actor)
  if own and own.in_deadly and not self.dead then self:on_touched_deadly() end
end
