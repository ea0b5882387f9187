---@class Glow: Component
local Glow = component "Glow" {
  doc = "A pulsing halo of light.",
  props = { color = prop.color "#ffffff" },
}

function Glow:draw()
  local x, y = self.actor:position()
  draw.color(self.color, 0.85 + math.sin(world.time() * 3 + x) * 0.15)
  draw.image("effects/glow", x, y)
end

---@class Shadow: Component
local Shadow = component "Shadow" {
  doc = "A shadow at its feet, for the view from above.",
}

function Shadow:draw()
  local x, y = self.actor:position()
  draw.image("effects/shadow", x, y + 7)
end

---@class Beam: Component
local Beam = component "Beam" {
  doc = "The turning beam of a lighthouse.",
}

function Beam:draw()
  local x, y = self.actor:position()
  local reach = math.cos(world.time() * 0.8) * -420
  draw.color("#fff08a", 0.035)
  for step = 1, 12 do
    local tip, spread = x + reach * step / 12, 2 + step * 3
    draw.polygon { x, y - 2, tip, y - spread, tip, y + spread, x, y + 2 }
    draw.circle(x, y, step * 1.5)
  end
end

---@class Storm: Component
---@field flash number
local Storm = component "Storm" {
  doc = "Rain over the whole view, and lightning now and then.",
  props = { interval = prop.number { default = 9, min = 1, doc = "Seconds between flashes." } },
  vars = { flash = 0 },
}

function Storm:post_init() self:every("interval", "strike") end

function Storm:strike()
  self.flash = 0.3
  tween.to(self, 0.5, { flash = 0 })
  audio.play("sounds/blast", { pitch = 0.4, volume = 0.4 })
end

function Storm:draw()
  local left, top, right, bottom = camera.view()
  local width, height = right - left, bottom - top
  draw.color("#9adcf7", 0.35)
  for drop = 1, 70 do
    local fallen = world.time() * (260 + drop % 7 * 25)
    local x, y = left + (drop * 97 - fallen / 3) % width, top + (drop * drop * 13 + fallen) % height
    draw.line(x, y, x - 2, y + 6)
  end
  draw.color("#d6f4fb", self.flash)
  draw.rect(left, top, width, height)
end
