local behaviour = require "std.lib.behaviour"
local body = require "std.lib.body"

---@class Stagger: Behaviour
local Stagger = component "Stagger" {
  doc = "Makes an enemy reel when it is hurt: it is knocked back, and its attack is cut short. "
    .. "Sends `recovered`.",
  requires = { "Mover" },
  props = {
    time = prop.number { default = 0.3, min = 0, doc = "Seconds that it reels." },
    knockback = prop.number { default = 100, min = 0, doc = "Its speed when hurt." },
  },
}

behaviour.install(Stagger, "Stagger", behaviour.priority.stun)

---@param event Hurt
function Stagger:on_hurt(event)
  if self.overruled then return end
  self:take_control()
  body.knock_back(self.actor:get("Mover"), event, self.knockback)
  self:cancel("recover")
  self:after("time", "recover")
end

function Stagger:on_landed()
  if self.in_control then body.halt(self.actor) end
end

function Stagger:recover()
  body.halt(self.actor)
  self:release_control()
  self.actor:send("recovered")
end

function Stagger:step_aside()
  self:cancel("recover")
  self:release_control()
end

function Stagger.carry_on() end
