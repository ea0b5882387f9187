---@class Phases: Component
---@field number integer The phase that it is in.
local Phases = component "Phases" {
  doc = "Counts a boss's phases as it is hurt. Sends `phase { number }` and `phase_2`, `phase_3` "
    .. "and so on, each once and in order.",
  props = {
    thresholds = prop.list {
      of = "number",
      default = { 0.5 },
      min = 0,
      max = 1,
      doc = "The shares of its health at which each new phase begins, highest first.",
    },
  },
  vars = { number = 1 },
}

---@param event Hurt
function Phases:on_hurt(event)
  local share = event.max and event.current / event.max or 1
  while share <= (self.thresholds[self.number] or -1) do
    self.number = self.number + 1
    self.actor:send("phase", { number = self.number })
    self.actor:send("phase_" .. self.number)
  end
end

function Phases:on_revived()
  self.number = 1
end
