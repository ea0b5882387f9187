-- The simulation takes nothing from the system's maths library that could differ between systems.
local harness = require "harness"

-- IEEE 754 allows each of these one result only.
local EXACT = "ceil copysign fabs floor frexp ldexp llrint llround lrint lround modf nearbyint "
  .. "nextafter rint round scalbn sqrt trunc"

local function symbols(which, path)
  local result = harness.exec { "nm", "--dynamic", which, "--format=just-symbols", path }
  assert.equal(0, result.status, result.err)
  local names = {}
  for line in result.out:gmatch("[^\n]+") do names[line:match("[^@]+")] = true end
  return names
end

it("the program calls only the exact functions of the system's maths library", function()
  local path = harness.exec({ "ldd", harness.binary }).out:match("libm%.so%S* => (%S+)")
  local inexact = symbols("--defined-only", path)
  assert.is_true(inexact.sin)
  for name in EXACT:gmatch("%S+") do inexact[name], inexact[name .. "f"] = nil, nil end
  for name in pairs(symbols("--undefined-only", harness.binary)) do
    assert.is_nil(inexact[name], name .. " must be named in cmake/libraries/maths/math.h")
  end
end)
