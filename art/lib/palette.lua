---The one palette. Each colour has a letter, which the grids and the programs both use, and each
---row below runs from dark to light. A ramp is a string of such letters.
local palette = {}

---@alias art.Colour string|integer A palette letter, or 0xRRGGBBAA.

local RGB = {
  k = 0x1a1426, K = 0x2e2542,
  ["1"] = 0x46405e, ["2"] = 0x6b6a88, ["3"] = 0x9a9db5, ["4"] = 0xcdd2de, w = 0xfffcf5,
  m = 0x5c1f3a, r = 0xa82c40, R = 0xe04a45, s = 0xff8a6b,
  o = 0xc4552b, O = 0xf28a35,
  d = 0xc47f26, y = 0xffc247, Y = 0xfff08a,
  a = 0x3d2431, b = 0x633a35, B = 0x935a3c, t = 0xc4894f, n = 0xe3b673, N = 0xf7dfa0, c = 0xffeed0,
  e = 0x17403f, g = 0x226b4b, G = 0x3fa04f, l = 0x8fd14f,
  u = 0x1f2557, U = 0x28468f, i = 0x3478c9, I = 0x52b0ea, j = 0x9adcf7, J = 0xd6f4fb,
  q = 0x14606e, Q = 0x1f9ea0, x = 0x4fe0c8,
  v = 0x35204f, V = 0x57307a, p = 0x8c48a8, P = 0xd670c4, h = 0xffb0d0,
}

---@param colour art.Colour
---@return integer rgba
function palette.rgba(colour)
  if type(colour) == "number" then return colour end
  return assert(RGB[colour], "no colour '" .. colour .. "' in the palette") << 8 | 0xff
end

---A colour part of the way from one to another, for haze and light.
---@param from art.Colour
---@param to art.Colour
---@param amount number
---@return integer rgba
function palette.mix(from, to, amount)
  local first, second, mixed = palette.rgba(from), palette.rgba(to), 0
  for shift = 0, 24, 8 do
    local low, high = first >> shift & 0xff, second >> shift & 0xff
    mixed = mixed | math.floor(low + (high - low) * amount + 0.5) << shift
  end
  return mixed
end

---@param colour art.Colour
---@param opacity number
---@return integer rgba
function palette.fade(colour, opacity)
  return palette.rgba(colour) & 0xffffff00 | math.floor(opacity * 255)
end

---@param ramp string
---@param index integer Held within the ramp.
---@return string letter
function palette.step(ramp, index)
  index = math.max(1, math.min(#ramp, index))
  return ramp:sub(index, index)
end

return palette
