local platform = require "std.lib.platform"

---@class TimedPlatform: Platform
local TimedPlatform = component "TimedPlatform" {
  doc = "A platform that comes and goes. Sends `appear`, `flicker` and `vanish`.",
  requires = { "Mover" },
  props = {
    on_time = prop.number { default = 1.5, min = 0, doc = "Seconds that it is there." },
    off_time = prop.number { default = 1.5, min = 0, doc = "Seconds that it is gone." },
    delay = prop.number { default = 0, min = 0, doc = "Seconds that it is gone at first." },
    warning = prop.number {
      default = 0.4,
      min = 0,
      doc = "Seconds that it is faint before going.",
    },
    hide = platform.hide_prop(),
  },
}

function TimedPlatform:post_init()
  platform.fix(self.actor)
end

---@param alpha number
function TimedPlatform:fade(alpha)
  local render = self.actor:get("Render")
  if render and self.hide then render.alpha = alpha end
end

function TimedPlatform:warn()
  self:fade(0.5)
  self.actor:send("flicker")
end

function TimedPlatform:leave()
  platform.vanish(self)
  self.actor:send("vanish")
end

function TimedPlatform:on_destroy()
  platform.appear(self)
  self:fade(1)
end

TimedPlatform.states = {
  initial = "waiting",
  waiting = {
    enter = function(self)
      if self.delay == 0 then return "there" end
      self:leave()
    end,
    after = { "delay", "there" },
  },
  there = {
    enter = function(self)
      platform.appear(self)
      self:fade(1)
      self.actor:send("appear")
      if self.warning > 0 then self:after(math.max(self.on_time - self.warning, 0), "warn") end
    end,
    after = { "on_time", "gone" },
  },
  gone = { enter = TimedPlatform.leave, after = { "off_time", "there" } },
}
