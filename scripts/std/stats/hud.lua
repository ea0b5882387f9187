local meter = require "std.lib.meter"

---@class Hud: Component
local Hud = component "Hud" {
  doc = "Shows the player's health, lives, ammunition, keys, power-ups and score, while there is "
    .. "an actor tagged `player`. Without images it uses signs from the built-in font.",
  props = {
    health_image = prop.image { doc = "One point of health. Past ten, health is a bar." },
    empty_health_image = prop.image { doc = "One point that is lost." },
    lives_image = prop.image { doc = "Stands before the lives." },
    ammo_image = prop.image { doc = "Stands before the ammunition." },
    key_image = prop.image { doc = "Stands before the keys." },
    score_image = prop.image { doc = "Stands before the score." },
    color = prop.color { default = "#ffffff", doc = "The colour of its text." },
    health_color = prop.color { default = "#e8414f", doc = "The colour of its hearts or bar." },
    power_color = prop.color { default = "#ffd75e", doc = "The colour of the power-ups' bars." },
    scale = prop.integer { default = 1, min = 1, max = 8, doc = "Magnifies all of it." },
    margin = prop.number { default = 6, min = 0, doc = "Pixels from the screen's edges." },
  },
}

local MOST_HEARTS = 10
local LINE, GAP, BAR_WIDTH = 11, 3, 64
local LOST = "#3a3346"

---Draws an image, or else a sign, with its left edge at x and its middle at y.
---@param image? string
---@param sign string
---@param color Color
---@param x number
---@param y number
---@return number right
function Hud:icon(image, sign, color, x, y)
  if not image then return self:write(sign, color, x, y) end
  draw.color("#ffffff")
  draw.image(image, x, y, { anchor_x = 0, scale = self.scale })
  return x + draw.image_size(image) * self.scale
end

---@param text string
---@param color Color
---@param x number
---@param y number
---@return number right
function Hud:write(text, color, x, y)
  local style = { valign = "middle", scale = self.scale, outline = true }
  draw.color(color)
  draw.text(text, x, y, style)
  return x + draw.measure(text, style)
end

---@param image? string
---@return number
function Hud:row_height(image)
  local height = image and select(2, draw.image_size(image)) or 0
  return math.max(height, LINE) * self.scale
end

---@param health Health
---@param y number
function Hud:draw_health(health, y)
  local x, scale = self.margin, self.scale
  if health.max > MOST_HEARTS then
    local share = health.current / health.max
    return meter.draw(x, y - 4 * scale, BAR_WIDTH * scale, 8 * scale, share, self.health_color)
  end
  for point = 1, math.ceil(health.max) do
    if point <= math.ceil(health.current) then
      x = self:icon(self.health_image, "♥", self.health_color, x, y) + scale
    else
      x = self:icon(self.empty_health_image, "♥", LOST, x, y) + scale
    end
  end
end

---@param top number
function Hud:draw_counters(top)
  local function counter(image, name, count)
    local height = self:row_height(image)
    local y = top + height / 2
    local x = self:icon(image, name, self.color, self.margin, y) + GAP * self.scale
    self:write(("%.0f"):format(count), self.color, x, y)
    top = top + height + self.scale
  end

  local data = world.data
  if data.lives then counter(self.lives_image, "LIVES", data.lives) end
  for kind, count in pairs(data.ammo or {}) do
    counter(self.ammo_image, kind:upper(), count)
  end
  for name, count in pairs(data.keys or {}) do
    counter(self.key_image, name:upper() .. " KEY", count)
  end
end

---@param running table<string, { ends: number, duration: number }>
---@param top number
function Hud:draw_powers(running, top)
  local width, scale = window.size(), self.scale
  local left = width - self.margin - BAR_WIDTH * scale
  for name, power in pairs(running) do
    draw.color(self.power_color)
    draw.text(name:upper(), width - self.margin, top, {
      align = "right",
      scale = scale,
      outline = true,
    })
    local share = (power.ends - world.time()) / math.max(power.duration, 0.001)
    meter.draw(left, top + LINE * scale, BAR_WIDTH * scale, 5 * scale, share, self.power_color)
    top = top + (LINE + 7) * scale
  end
end

function Hud:draw_score()
  local text = ("%06.0f"):format(world.data.score or 0)
  local x = window.size() - self.margin - draw.measure(text, { scale = self.scale })
  local y = self.margin + self:row_height(self.score_image) / 2
  self:write(text, self.color, x, y)
  if not self.score_image then return end
  self:icon(self.score_image, "", self.color,
    x - (draw.image_size(self.score_image) + GAP) * self.scale, y)
end

function Hud:draw_ui()
  local player = world.first("player")
  if not player then return end
  local top = self.margin
  local health = player:get("Health")
  if health and health.current and health.max then
    local height = self:row_height(self.health_image)
    self:draw_health(health, top + height / 2)
    top = top + height + self.scale
  end
  self:draw_counters(top)
  self:draw_score()
  local power_ups = player:get("PowerUps")
  if power_ups and power_ups.running then
    self:draw_powers(power_ups.running, self.margin + self:row_height(self.score_image) + GAP)
  end
end
