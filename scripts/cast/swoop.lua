---@class Swoop: Component
---@field target? ActorId
local Swoop = component "Swoop" {
  doc = "Hangs in the air when it spots someone, and then dives at where they are.",
  requires = { "Mover", "Sight" },
  phase = "ai",
  props = { speed = 135, warning = 0.55, dive_time = 0.8, rest = 2.5 },
}

---@param self Swoop
local function dive(self)
  local actor, mover = self.actor, self.actor:get("Mover")
  actor:send("take_control", { by = "Swoop", priority = 20 })
  actor:send("swoop")
  mover.vx, mover.vy = 0, -20
  wait("warning")
  local dx, dy = actor:direction_to(self.target)
  if not dx then return "resting" end
  actor:set_facing(dx)
  actor:send("dive")
  mover.vx, mover.vy = dx * self.speed, dy * self.speed
  wait_for("landed", "dive_time")
  return "resting"
end

Swoop.states = {
  initial = "watching",
  watching = { update = function(self)
    self.target = self.actor:get("Sight").target
    return self.target and "diving"
  end },
  diving = { run = dive },
  resting = {
    enter = function(self) self.actor:send("release_control", { by = "Swoop" }) end,
    after = { "rest", "watching" },
  },
}
