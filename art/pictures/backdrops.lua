-- Parallax layers. Each is as wide as the view or wider, and its two ends meet.
local Canvas = require "art.lib.canvas"
local landmarks = require "art.lib.landmarks"
local output = require "art.lib.output"
local palette = require "art.lib.palette"
local pattern = require "art.lib.pattern"

local WIDTH, HEIGHT, HORIZON = 384, 216, 140
local WIDE = 512
local chance, hills, mix = pattern.chance, pattern.hills, palette.mix

local function layer() return Canvas.new(WIDE, HEIGHT, true) end

---Bands of colour from `top` to `bottom`, dithered where they meet.
---@param stops string
---@param top number
---@param bottom number
local function gradient(stops, top, bottom)
  return function(x, y)
    local along = math.max(0, (y - top) / (bottom - top)) * (#stops - 1) * 4
    local band = math.floor(along + (pattern.dither(x, y) - 0.5) * 0.45)
    return mix(palette.step(stops, band // 4 + 1), palette.step(stops, band // 4 + 2), band % 4 / 4)
  end
end

---@class art.Weather
---@field sky string From the top to the horizon.
---@field sea string From the horizon down.
---@field cloud string
---@field sun { [1]: number, [2]: number, [3]: number, [4]: string } x, y, radius and colour.
---@field stars integer

---@param weather art.Weather
local function sky(weather)
  local canvas = Canvas.new(WIDTH, HEIGHT):fill(gradient(weather.sky, 0, HORIZON))
  for star = 1, weather.stars do
    local x, y = chance(star, 1) * WIDTH, chance(star, 2) ^ 2 * 95
    canvas:set(x, y, mix(canvas:get(x, y) or "k", "w", 0.3 + chance(star, 3) * 0.7))
    if star % 14 == 0 then
      canvas:rect(x - 1, y, 3, 1, "j"):rect(x, y - 1, 1, 3, "j"):set(x, y, "w")
    end
  end
  local sun_x, sun_y, radius, light = table.unpack(weather.sun)
  for ring = 3, 0, -1 do
    canvas:ellipse(sun_x, sun_y, radius + ring * 7, radius + ring * 7, function(x, y)
      return mix(canvas:get(x, y) or "k", light, ring == 0 and 1 or 0.13)
    end)
  end
  local water = gradient(weather.sea, HORIZON, HEIGHT)
  return canvas:rect(0, HORIZON, WIDTH, HEIGHT, function(x, y)
    local near = y - HORIZON
    local ripple = chance((x + y * 13) // (3 + near // 6), y)
    local spread = math.abs(x - sun_x) / (radius + near * 0.4)
    if y % 2 == 0 and ripple > 0.25 + spread * 0.7 then return mix(water(x, y), light, 0.7) end
    return mix(water(x, y), light, y % 2 == 0 and ripple < 0.07 and 0.25 or 0)
  end)
end

---@param ramp string
local function clouds(ramp)
  local canvas = layer()
  for number, cloud in ipairs { { 40, 52, 44 }, { 170, 96, 30 }, { 270, 38, 26 }, { 390, 78, 52 },
    { 90, 124, 24 }, { 300, 122, 38 } } do
    local x, base, size = table.unpack(cloud)
    local shape = layer()
    for puff = 1, 13 do
      local across = (puff * 5 % 13 - 6) / 6
      local radius = size * (0.14 + chance(puff, number) * 0.24) * (1.15 - math.abs(across) * 0.7)
      shape:ball(x + across * size, base - radius * 0.55, radius * 1.35, radius, ramp)
    end
    canvas:stamp(shape:rect(0, base, WIDE, HEIGHT, false))
  end
  return canvas
end

---A rocky island with a cap of green, whose foot is at `base`.
---@param canvas art.Canvas
---@param middle number
---@param base number
---@param reach number
---@param height number
---@return number top The ground's height at the middle.
local function island(canvas, middle, base, reach, height)
  local function top(x)
    local slope = 1 - math.abs((x - middle) / reach) ^ 3
    return base - height * slope * (0.8 + hills(x, WIDE, 24, 7) * 0.2) // 1
  end
  for x = middle - reach, middle + reach do
    local cap = top(x) + 3 + hills(x, WIDE, 110, 2) * height / 5
    canvas:rect(x, top(x), 1, base - top(x), function(_, y)
      local lit = (x - middle) / reach + hills(x + y // 5 * 3, WIDE, 70, y // 9) < 0.55
      if y < cap then return y < top(x) + 2 and "l" or lit and "G" or "g" end
      if y < cap + 2 or (y + hills(x, WIDE, 30, 4) * 4 // 1) % 9 == 0 then
        return lit and "B" or "a"
      end
      return lit and "t" or "b"
    end)
  end
  canvas:rect(middle - reach - 2, base - 1, reach * 2 + 5, 1, "w")
  return top(middle)
end

---@param canvas art.Canvas
---@param picture art.Canvas
---@param x number
---@param ground number
local function stand(canvas, picture, x, ground)
  canvas:stamp(picture, x - picture.width // 2, ground + 2 - picture.height)
end

local function far_islands()
  local canvas = layer()
  island(canvas, 60, HORIZON + 2, 60, 22)
  island(canvas, 118, HORIZON + 3, 26, 38)
  island(canvas, 440, HORIZON + 2, 40, 14)
  stand(canvas, landmarks.lighthouse(40, false), 290, island(canvas, 290, HORIZON + 3, 34, 20))
  return canvas
end

local function near_islands()
  local canvas = layer()
  for _, spot in ipairs { { 50, 42, 58 }, { 108, 24, 26 }, { 270, 20, 70 }, { 400, 62, 34 } } do
    local top = island(canvas, spot[1], 178, spot[2], spot[3])
    if spot[2] > 20 then stand(canvas, landmarks.palm(16 + spot[2] // 3, 3), spot[1], top) end
  end
  return canvas
end

local function fleet()
  local canvas = layer()
  for _, ship in ipairs { { 90, 26 }, { 340, 38 } } do
    local x, size = ship[1], ship[2]
    local deck = HORIZON + size // 6 - 2
    stand(canvas, landmarks.mast(size * 2 // 3, size), x - size * 0.42, deck - 5)
    stand(canvas, landmarks.mast(size * 3 // 4, size * 5 // 4), x + size * 0.25, deck - 4)
    canvas:polygon({ x - size, deck - 11, x - size * 0.6, deck - 10, x - size * 0.55, deck - 5,
      x + size * 0.7, deck - 5, x + size * 1.3, deck - 12, x + size * 0.7, deck + 3,
      x - size * 0.85, deck + 3 }, "a")
  end
  return canvas
end

---Stalactites and stalagmites, lit along their left.
---@param seed integer
---@param count integer
---@param margin number
local function cavern(seed, count, margin)
  local canvas = layer():fill(function(x, y)
    local rim = margin * (0.6 + hills(x, WIDE, 9, seed + y // 108) * 0.6)
      + hills(x, WIDE, 70, seed) * 4
    return (y < rim or y > HEIGHT - rim) and "V"
  end)
  for spike = 1, count do
    local middle = (spike + chance(spike, seed) * 0.8) / count * WIDE
    local length, girth = 45 + chance(spike, seed + 1) * 85, 7 + chance(spike, seed + 2) * 12
    for along = 0, length // 1 do
      local half = girth * (1 - along / length) * (1.2 - along / length * 0.5)
        + chance(along // 5, spike) * 1.5
      local y = spike % 2 == 0 and along or HEIGHT - along
      canvas:rect(middle - half, y, half * 2, 1, "V")
    end
  end
  return canvas:repaint(function(x, y)
    local lit = y > 2 and not (canvas:get(x - 3, y) and canvas:get(x - 1, y - 2))
    return lit and "p" or not canvas:get(x + 4, y) and "v" or nil
  end)
end

---@type table<string, art.Weather>
local WEATHERS = {
  day = { sky = "iIjJ", sea = "IiQ", cloud = "jJww", sun = { 300, 36, 13, "w" }, stars = 0 },
  dusk = { sky = "vpRsy", sea = "pVv", cloud = "pPss", sun = { 200, 128, 30, "Y" }, stars = 30 },
  night = { sky = "kuuU", sea = "Uuk", cloud = "uuUU", sun = { 70, 44, 15, "J" }, stars = 150 },
}
for name, weather in pairs(WEATHERS) do
  output.image("backdrops/" .. name, sky(weather))
  output.image("backdrops/clouds_" .. name, clouds(weather.cloud):haze(weather.sky:sub(3, 3), 0.2))
end

output.image("backdrops/far_islands", far_islands():haze("j", 0.68))
output.image("backdrops/near_islands", near_islands():haze(mix("i", "I", 0.6), 0.55))
output.image("backdrops/fleet", fleet():haze("V", 0.75))
output.image("backdrops/reefs", near_islands():haze("v", 0.86))

output.image("backdrops/cave", Canvas.new(WIDTH, HEIGHT):fill(gradient("kuqUuk", 0, HEIGHT)))
output.image("backdrops/cave_far", cavern(1, 26, 46):haze(mix("u", "q", 0.3), 0.85))
local middle = cavern(5, 16, 34)
for cluster = 1, 6 do
  stand(middle, landmarks.crystals(20 + cluster % 3 * 10, "qQxJ"), cluster * 83, 196)
end
output.image("backdrops/cave_middle", middle:haze("u", 0.62))
output.image("backdrops/cave_near", cavern(9, 8, 18):haze(mix("k", "u", 0.4), 0.8))

for name, lit in pairs { lighthouse_dark = false, lighthouse_lit = true } do
  local canvas = Canvas.new(WIDTH, HEIGHT)
  local top = island(canvas, 330, 196, 72, 52)
  stand(canvas, landmarks.palm(44, -4), 366, top + 8)
  island(canvas, 246, 200, 14, 12)
  canvas:haze(lit and "u" or "v", 0.5)
  stand(canvas, landmarks.lighthouse(104, lit):haze("v", lit and 0.1 or 0.3), 326, top + 1)
  output.image("backdrops/" .. name, canvas)
end
