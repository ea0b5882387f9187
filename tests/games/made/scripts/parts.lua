component "Notice" { props = { text = "", words = prop.list { of = "string" } } }

local Clock = component "Clock" { vars = { seconds = 0, beats = 0, tweened = 0 } }

function Clock:init()
  self:every(0.1, "beat")
  tween.to(self, 2, { tweened = 1 })
end

function Clock:update(dt) self.seconds = self.seconds + dt end

function Clock:beat() self.beats = self.beats + 1 end
