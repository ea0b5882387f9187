-- Probes pass each of their hooks to `world.data.spy(hook, self, ...)`, which a test supplies.
local function tell(hook, self, ...)
  if world.data.spy then return world.data.spy(hook, self, ...) end
end

local function spy_on(class)
  for _, hook in ipairs {
    "init", "post_init", "update", "on_destroy", "on_poke", "on_any_alarm", "on_enter", "ring",
  } do
    class[hook] = function(self, ...) tell(hook, self, ...) end
  end
  class.states = { initial = "awake", asleep = {}, awake = {} }
  for _, hook in ipairs { "enter", "exit" } do
    class.states.awake[hook] = function(self) tell(hook, self) end
  end
  function class.states.awake.run(self)
    wait()
    tell("run", self)
    wait()
    tell("run", self)
  end
end

spy_on(component "Probe" { props = { label = "probe" } })
spy_on(component "SecondProbe" { props = { label = "second" } })
