test("timers fire as a plain list of them says, whatever is started and cancelled", function(t)
  local Class = component "Ticker" {}
  local METHODS = { "a", "b", "c", "d" }
  local fired, pending = {}, {}
  for _, method in ipairs(METHODS) do
    Class[method] = function() fired[#fired + 1] = method end
  end
  local ticker = world.spawn("Dot", 0, 0):add("Ticker")

  local function drop(condition)
    local kept = {}
    for _, timer in ipairs(pending) do
      if not condition(timer) then kept[#kept + 1] = timer end
    end
    pending = kept
  end

  local function soonest(method)
    local due = math.huge
    for _, timer in ipairs(pending) do
      if timer.method == method then due = math.min(due, timer.due) end
    end
    return due < math.huge and (due - world.tick()) / 60 or nil
  end

  local function act(method, ticks, choice)
    local timer = { method = method, due = world.tick() + ticks }
    if choice == 1 then
      ticker:cancel(method)
      drop(function(other) return other.method == method end)
      return
    elseif choice == 2 then
      ticker:every(ticks / 60, method)
      drop(function(other) return other.method == method and other.beat end)
      timer.beat = ticks
    else
      ticker:after(ticks / 60, method)
    end
    pending[#pending + 1] = timer
  end

  for _ = 1, 1000 do
    for _ = 1, 3 do act(METHODS[math.random(4)], math.random(20), math.random(12)) end
    for _, method in ipairs(METHODS) do t:equal(ticker:time_left(method), soonest(method)) end
    fired = {}
    t:step()
    local expected = {}
    for _, timer in ipairs(pending) do
      if timer.due == world.tick() then
        expected[#expected + 1] = timer.method
        timer.due = timer.due + (timer.beat or 0)
      end
    end
    drop(function(timer) return timer.due == world.tick() end)
    t:equal(fired, expected)
  end
end)
