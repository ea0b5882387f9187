---@class CryptShield: Component
---@field lowered? boolean
local CryptShield = component "CryptShield" {
  doc = "Turns blows from the front, but not blasts, and sends `blocked`. It is down from "
    .. "`struck` until the attack ends.",
  before = { "Health" },
}

---@param event Damage
function CryptShield:on_damage(event)
  local actor = self.actor
  if self.lowered or event.amount == 0 or event.team == "enemy" then return end
  if event.kind == "explosion" or event.kind == "stomp" then return end
  local travel = event.dx or event.source and event.source:direction_to(actor) or 0
  if travel * actor:facing() >= 0 then return end
  event.amount = 0
  actor:send("blocked", event)
end

function CryptShield:on_struck() self.lowered = true end

function CryptShield:on_attack_ended() self.lowered = nil end

---@class CryptHelmet: Component
local CryptHelmet = component "CryptHelmet" {
  doc = "A stomp rings it: the wearer stands `stunned`, and does not turn, until `recovered`.",
  requires = { "Mover" },
  props = { seconds = prop.number { default = 1.5, min = 0, doc = "How long it rings." } },
}

CryptHelmet.states = {
  initial = "quiet",
  quiet = { on_stomped = function() return "ringing" end },
  ringing = {
    enter = function(self)
      self.actor:send("take_control", { by = "CryptHelmet", priority = 45 })
      self.actor:get("Mover").vx = 0
      self:after(0, function() self.actor:send("stunned") end)
    end,
    exit = function(self)
      self.actor:send("recovered")
      self.actor:send("release_control", { by = "CryptHelmet" })
    end,
    on_hurt = function() return "quiet" end,
    after = { "seconds", "quiet" },
  },
}
