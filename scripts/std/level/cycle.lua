---@class Cycle: Component
local Cycle = component "Cycle" {
  doc = "Sends `activate` and `deactivate` by turns. With a Hazard, it makes timed spikes.",
  props = {
    on_time = prop.number { default = 1.5, min = 0, doc = "Seconds that it is on." },
    off_time = prop.number { default = 1.5, min = 0, doc = "Seconds that it is off." },
    delay = prop.number { default = 0, min = 0, doc = "Seconds that it is off at first." },
  },
}

---@param self Cycle
local function switch_off(self)
  self.actor:send("deactivate")
end

Cycle.states = {
  initial = "waiting",
  waiting = {
    enter = function(self)
      if self.delay == 0 then return "on" end
      switch_off(self)
    end,
    after = { "delay", "on" },
  },
  on = { enter = function(self) self.actor:send("activate") end, after = { "on_time", "off" } },
  off = { enter = switch_off, after = { "off_time", "on" } },
}
