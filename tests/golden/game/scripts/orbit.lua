-- A chaotic path, on which a difference in the last bit of any function soon shows.
local Orbit = component "Orbit" { vars = { angle = 1.0, label = "" } }

function Orbit:update()
  local x, y = self.actor:position()
  local distance = (x * x + y * y + 1) ^ 0.37
  local pull = math.asin(math.sin(x)) + math.acos(math.cos(y)) + math.log(distance, 3)
  local push = input.down("right") and math.exp(pull / 4) or math.tan(pull)
  self.angle = (self.angle * 7.3 + math.atan(y, x) + push) % (2 * math.pi)
  self.actor:set_position(9 * distance * math.cos(self.angle), 200 * math.sin(self.angle))
  self.label = ("%s %.17g %s"):format(self.angle, distance, (-distance) ^ 0.5)
end
