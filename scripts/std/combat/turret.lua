local activation = require "std.lib.activation"

---@class Turret: Switchable
local Turret = component "Turret" {
  doc = "Sends `use_ranged` at intervals, which fires the actor's Ranged.",
  props = {
    interval = prop.number { default = 2, min = 0, doc = "Seconds between shots." },
    delay = prop.number { default = 0, min = 0, doc = "Seconds before the first interval begins." },
    range = prop.number {
      default = 0,
      min = 0,
      handle = "radius",
      doc = "It waits for a player this near, unless 0.",
    },
    weapon = prop.string { doc = "Which heir of Ranged it fires, if the actor has several." },
    active = activation.prop "It fires",
  },
}

activation.install(Turret)

function Turret:refresh()
  self:cancel()
  if not self.active then return end
  if self.delay > 0 then
    self:after("delay", "start_firing")
  else
    self:start_firing()
  end
end

Turret.post_init = Turret.refresh

function Turret:start_firing()
  self:every("interval", "fire")
end

function Turret:fire()
  if self.range == 0 or self.actor:nearest("player", self.range) then
    self.actor:send("use_ranged", self.weapon and { weapon = self.weapon })
  end
end
