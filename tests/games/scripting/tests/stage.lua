local stage = {}

local count = 0

--- Declares a component under a fresh name, and returns its class and a function that makes one.
function stage.class(def)
  count = count + 1
  local name = "Subject" .. count
  return component(name)(def or {}), function(props, prototype)
    return world.spawn(prototype or "Plain"):add(name, props)
  end, name
end

--- A list, and a function that appends to it.
function stage.log()
  local entries = {}
  return entries, function(entry) entries[#entries + 1] = entry end
end

return stage
