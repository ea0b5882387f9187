local platform = require "std.lib.platform"

---@class CrumblingPlatform: Platform
---@field crumbling? boolean From the first step until it is back.
local CrumblingPlatform = component "CrumblingPlatform" {
  doc = "A platform that gives way after a player stands on it. Sends `crumble`, `vanish` and, "
    .. "when it is back, `appear`.",
  requires = { "Mover" },
  props = {
    delay = prop.number { default = 0.5, min = 0, doc = "Seconds that it holds." },
    respawn = prop.number { default = 3, min = 0, doc = "Seconds until it is back; 0 is never." },
    hide = platform.hide_prop(),
  },
}

function CrumblingPlatform:post_init()
  platform.fix(self.actor)
end

---@param event { other: ActorId }
function CrumblingPlatform:on_stepped_on(event)
  if self.crumbling or not event.other:has_tag("player") then return end
  self.crumbling = true
  self.actor:send("crumble")
  self:after("delay", "give_way")
end

function CrumblingPlatform:give_way()
  platform.vanish(self)
  self.actor:send("vanish")
  if self.respawn > 0 then self:after("respawn", "come_back") end
end

function CrumblingPlatform:come_back()
  self.crumbling = nil
  platform.appear(self)
  self.actor:send("appear")
end

CrumblingPlatform.on_destroy = platform.appear
