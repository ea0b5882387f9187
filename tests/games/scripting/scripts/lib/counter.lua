-- luacheck: globals COUNTER_LOADS
local name = ...
COUNTER_LOADS = (COUNTER_LOADS or 0) + 1
return { name = name, loads = function() return COUNTER_LOADS end }
