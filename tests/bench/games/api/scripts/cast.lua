local function nothing() end

local Subject = component "Subject" { props = { speed = 1, label = "x" }, vars = { count = 0 } }
Subject.ring, Subject.on_poke = nothing, nothing
Subject.states = {
  initial = "idle",
  idle = {},
  busy = { enter = nothing, exit = nothing },
  waiting = { run = function() while true do wait() end end },
  listening = { run = function() while true do wait_for("poke", 9) end end },
}

component "Updater" {}.update = nothing
component "Heir" { extends = "Updater" }.update = function(self, inner, dt) inner(self, dt) end
extend "Heir" { update = function(self, inner, dt) inner(self, dt) end }
component "Listener" {}.on_any_alarm = nothing
component "Extra" { props = { level = 1 } }
