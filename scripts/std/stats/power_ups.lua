---@class PowerUps: Component
---@field running table<string, { ends: number, duration: number }> By name.
local PowerUps = component "PowerUps" {
  doc = "Times each `power_up { name, duration, factor }`, and sends `power_up_started` and "
    .. "`power_up_ended`. The library acts on `speed`, `jump`, `strength` and `invincible`; any "
    .. "other name is yours. A second of one name starts its time again, and dying ends them all.",
  vars = { running = {} },
}

---Ends those that are over by a time.
---@param time number
function PowerUps:end_by(time)
  for name, power in pairs(self.running) do
    if power.ends <= time then
      self.running[name] = nil
      self.actor:send("power_up_ended", { name = name })
    end
  end
end

function PowerUps:expire()
  self:end_by(world.time() + 1e-6)
end

---@param event { name: string, duration: number?, factor: number? }
function PowerUps:on_power_up(event)
  local name, duration = assert(event.name, "power_up needs a name"), event.duration or 10
  self.running[name] = { ends = world.time() + duration, duration = duration }
  self:after(duration, "expire")
  self.actor:send("power_up_started", {
    name = name,
    duration = duration,
    factor = event.factor or 1.5,
  })
end

function PowerUps:on_died()
  self:end_by(math.huge)
end

PowerUps.on_destroy = PowerUps.on_died
