local Counter = component "Counter" { props = { step = 1 }, vars = { total = 0 } }

function Counter:init() self:every(0.25, "count") end

function Counter:count() self.total = self.total + self.step end
