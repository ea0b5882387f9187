---@class Beacon: Component
---@field dawn number From 0 to 1.
local Beacon = component "Beacon" {
  doc = "Catches fire at `kindle`, and the sun rises.",
  props = { sunrise_seconds = 4, daylight = prop.color "#f4e4d0" },
  vars = { dawn = 0 },
}

---@param from integer
---@param to integer
---@param amount number
---@return integer colour
local function mix(from, to, amount)
  local mixed = 0
  for shift = 0, 24, 8 do
    local low, high = from >> shift & 0xff, to >> shift & 0xff
    mixed = mixed | math.floor(low + (high - low) * amount) << shift
  end
  return mixed
end

Beacon.states = {
  initial = "cold",
  cold = { on_kindle = function() return "burning" end },
  burning = {
    run = function(self)
      local night, day = world.ambient --[[@as integer]], self.daylight --[[@as integer]]
      world.spawn("BeaconFire", self.actor:position())
      tween.to(self, self.sunrise_seconds, { dawn = 1 })
      while self.dawn < 1 do
        wait()
        world.ambient = mix(night, day, self.dawn)
      end
      world.first("narrator"):send("sun_risen")
    end,
  },
}
