---How `extend` and `extends` put a component's class together. The engine calls this, whenever one
---of the parts changes; scripts have no use for it.
local chain = {}

local function nothing() end

---@param outer function
---@param inner any What was there before.
---@param is_short boolean `outer` takes at most four more arguments, which is quicker to pass on.
---@return function
local function link(outer, inner, is_short)
  if type(inner) ~= "function" then inner = nothing end
  if is_short then
    return function(self, a, b, c, d) return outer(self, inner, a, b, c, d) end
  end
  return function(self, ...) return outer(self, inner, ...) end
end

---Whether a function is to be given `inner`, and `is_short` as above.
---@alias ChainTest fun(outer: function): boolean, boolean

---@param fields table
---@param key any
---@param value any
---@param takes_inner? ChainTest
local function put(fields, key, value, takes_inner)
  if takes_inner and type(value) == "function" then
    local is_linked, is_short = takes_inner(value)
    if is_linked then value = link(value, fields[key], is_short) end
  end
  fields[key] = value
end

---@param states table
---@param more table
---@param takes_inner? ChainTest
local function add_states(states, more, takes_inner)
  for name, state in next, more do
    if type(state) ~= "table" then
      states[name] = state
    else
      if type(states[name]) ~= "table" then states[name] = {} end
      for key, value in next, state do put(states[name], key, value, takes_inner) end
      if state.after == false then states[name].after = nil end
    end
  end
end

---Lays one part over what the class has so far.
---@param class table
---@param part table
---@param takes_inner? ChainTest
function chain.add(class, part, takes_inner)
  for key, value in next, part do
    if key == "states" and type(value) == "table" then
      if type(class.states) ~= "table" then class.states = {} end
      add_states(class.states, value, takes_inner)
    else
      put(class, key, value, takes_inner)
    end
  end
end

---Leaves the component's own data where its script can still change it, as in `Boar.count = 1`.
---@param class table
---@param own table
---@param heir_name? string The component's, if it `extends` another.
function chain.finish(class, own, heir_name)
  for key, value in next, own do
    if type(value) ~= "function" and rawequal(class[key], value) then class[key] = nil end
  end
  class.heir_name = heir_name
  setmetatable(class, { __index = own })
end

return chain
