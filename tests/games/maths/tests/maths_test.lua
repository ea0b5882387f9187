-- Every target must give these very bits. They change only with the maths library's version.

--- Folds the bits of a function's results, over arguments from tiny to huge, into one number.
local function digest(fn)
  local sum = 0
  for i = 1, 2000 do
    local x = (i * 7919 % 2003 - 1001) / 1001
    local y = (i * 104729 % 1999 + 1) / 64
    for _, result in ipairs { fn(x, y), fn(x * y, y), fn(x * y * 1e9, 1 / y) } do
      if result == result then sum = sum * 31 + string.unpack("<i8", string.pack("<d", result)) end
    end
  end
  return ("%016x"):format(sum)
end

local FUNCTIONS = {
  sin = math.sin,
  cos = math.cos,
  tan = math.tan,
  asin = math.asin,
  acos = math.acos,
  atan = math.atan,
  exp = math.exp,
  log = math.log,
  log2 = function(x) return math.log(x, 2) end,
  log10 = function(x) return math.log(x, 10) end,
  power = function(x, y) return y ^ x end,
  modulo = function(x, y) return x % y end,
  text = function(x) return tonumber(tostring(x)) + tonumber(("%.3e"):format(x)) end,
}

local DIGESTS = {
  acos = "56bea7baa55dd591",
  asin = "492c30776b249d97",
  atan = "98ed0a771a9f09ae",
  cos = "3f95c66fb6821513",
  exp = "2ceae34907572a1a",
  log = "1b70a95e2b1c56d5",
  log10 = "dac7772b151954e4",
  log2 = "2a103b75ff22d32d",
  modulo = "ff932f4abbfc2d7a",
  power = "79e2f6439ec9c533",
  sin = "31f1f11af52fd655",
  tan = "4acb713ee918a21f",
  text = "8fa6a37541168f15",
}

for name, fn in pairs(FUNCTIONS) do
  test(name .. " gives the stored bits", function(t) t:equal(digest(fn), DIGESTS[name]) end)
end

test("the functions are right, for huge angles too", function(t)
  for _, pair in ipairs {
    { math.sin(1e7), 0.42054779319078249 },
    { math.sin(1e22), -0.85220084976718880 },
    { math.cos(1e22), 0.52321478539513895 },
    { math.tan(1), 1.5574077246549022 },
    { math.atan(1, 1) + math.asin(1) + math.acos(-1), 1.75 * math.pi },
    { math.exp(1), 2.7182818284590452 },
    { math.log(10), 2.3025850929940457 },
    { 2 ^ 0.5, 1.4142135623730950 },
    { 1e22 % 7.0, 4 },
  } do
    t:equal(("%.14g"):format(pair[1]), ("%.14g"):format(pair[2]))
  end
end)

test("numbers print alike everywhere", function(t)
  for _, nan in ipairs { 0 / 0, -(0 / 0), math.sqrt(-1), math.log(-1), math.huge - math.huge } do
    t:equal(tostring(nan), "nan")
    t:equal(nan .. (" %f %g %.1e"):format(nan, nan, nan), "nan nan nan nan")
  end
  t:equal(table.concat({ 1e100, 1e-7, -0.0, 1 / 0, -1 / 0 }, " "), "1e+100 1e-07 -0.0 inf -inf")
  t:equal(("%a %q %.0f %5.2f"):format(0.1, 0.75, 2.5, 1.005),
    "0x1.999999999999ap-4 0x1.8p-1 2  1.00")
end)
