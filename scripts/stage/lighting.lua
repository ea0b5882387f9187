---@class Glow: Component
local Glow = component "Glow" {
  doc = "Colours its actor's Light, and gives it a small one if it has none.",
  props = { color = prop.color "#ffffff" },
}

function Glow:post_init()
  local light = self.actor:get("Light") or self.actor:add("Light", { radius = 44, flicker = 0.15 })
  light.color = self.color
end

Glow.on_changed, Glow.on_reload = Glow.post_init, Glow.post_init

---@class Lantern: Component
local Lantern = component "Lantern" {
  doc = "Turns its actor's Light on in dark levels, and off in others.",
  requires = { "Light" },
}

function Lantern:post_init() self.actor:get("Light").active = world.ambient ~= 0xffffffff end

Lantern.on_any_level_loaded = Lantern.post_init

---@class Flare: Component
local Flare = component "Flare" {
  doc = "Makes its actor's Light die away.",
  requires = { "Light" },
  props = { seconds = 0.4 },
}

function Flare:post_init() tween.to(self.actor:get("Light"), self.seconds, { intensity = 0 }) end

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
