local activation = require "std.lib.activation"
local corners = require "std.lib.corners"
local maths = require "std.lib.maths"
local meter = require "std.lib.meter"
local players = require "std.lib.players"
local screen = require "std.lib.screen"
local themes = require "std.ui.theme"

---@class Hud: Component
local Hud = component "Hud" {
  doc = "Shows the player's health, lives, ammunition, keys, power-ups and score, while there is "
    .. "an actor tagged `player`. Without images it uses signs from the built-in font. Each "
    .. "thing has a slot, and the slots of a corner stack.",
  props = {
    health_image = prop.image { doc = "One point of health. Past ten, health is a bar." },
    empty_health_image = prop.image { doc = "One point that is lost." },
    lives_image = prop.image { doc = "Stands before the lives." },
    ammo_image = prop.image { doc = "Stands before ammunition with no image of its own." },
    key_image = prop.image { doc = "Stands before the keys." },
    score_image = prop.image { doc = "Stands before the score." },
    active = activation.prop "It shows",
    shows_score = prop.boolean { default = true, doc = "Turn it off in a game without one." },
    color = prop.color { default = "#ffffff", doc = "The colour of its text." },
    health_color = prop.color { default = "#e8414f", doc = "The colour of its hearts or bar." },
    power_color = prop.color { default = "#ffd75e", doc = "The colour of the power-ups' bars." },
    scale = themes.props.scale,
    font = themes.props.font,
    margin = prop.number { default = 6, min = 0, doc = "Pixels from the screen's edges." },
    slots = prop.list {
      element = "Slot",
      doc = "More things to show.",
      of = {
        name = prop.string { doc = "What patches know it by." },
        corner = prop.enum {
          "top_left",
          "top_right",
          "bottom_left",
          "bottom_right",
          doc = "Where it stacks.",
        },
        image = prop.image { doc = "Stands before the value." },
        text = prop.string { default = "", translated = true, doc = "In place of an image." },
        value = prop.string {
          doc = "A field of `world.data`, as `souls` or `collectables.shells`, or of the player, "
            .. "as `Shield.charge`. The slot is left out while that is nil or false.",
        },
        max = prop.string { doc = "A number, or another such field. It makes the slot a bar." },
        color = prop.color { default = "#ffd75e", doc = "The colour of the bar." },
      },
    },
  },
}

activation.install(Hud)

function Hud.refresh() end

local MOST_HEARTS = 10
local GAP, BAR_WIDTH = 3, 64
local CORNERS = { "top_left", "top_right", "bottom_left", "bottom_right" }
local LOST = "#3a3346"

---@return integer
function Hud:zoom() return screen.scale(self.scale) end

---@return TextOptions
function Hud:style()
  local style = { font = self.font, outline = true }
  style.scale = screen.text_scale(self.scale, { font = self.font })
  return style
end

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
  draw.image(image, x, y, { anchor_x = 0, scale = self:zoom() })
  return x + draw.image_size(image) * self:zoom()
end

---@param text string
---@param color Color
---@param x number
---@param y number
---@return number right
function Hud:write(text, color, x, y)
  local style = self:style()
  style.valign = "middle"
  draw.color(color)
  draw.text(text, x, y, style)
  return x + draw.measure(text, style)
end

---@param image? string
---@return number
function Hud:row_height(image)
  local height = image and select(2, draw.image_size(image)) or 0
  return math.max(height * self:zoom(), (select(2, draw.measure("A", self:style()))))
end

---@param image? string
---@param sign string
---@return number width With the gap after it.
function Hud:icon_width(image, sign)
  local width = image and draw.image_size(image) * self:zoom() or draw.measure(sign, self:style())
  return width > 0 and width + GAP * self:zoom() or 0
end

---Takes a slot, and draws its image or sign.
---@param slots Corners
---@param slot { corner: Corner, image: string?, text: string }
---@param width number Of what follows the image.
---@return number x Where that starts.
---@return number y Its middle.
function Hud:begin_slot(slots, slot, width)
  local sign = tr(slot.text)
  local icon_width, height = self:icon_width(slot.image, sign), self:row_height(slot.image)
  local left, top = slots:take(slot.corner, icon_width + width, height)
  self:icon(slot.image, sign, self.color, left, top + height / 2)
  return left + icon_width, top + height / 2
end

---@param slots Corners
---@param slot { corner: Corner, image: string?, text: string }
---@param value number|string|true
function Hud:draw_counter(slots, slot, value)
  local text = type(value) == "number" and ("%.0f"):format(value) or value == true and "" or value
  local x, y = self:begin_slot(slots, slot, (draw.measure(tostring(text), self:style())))
  self:write(tostring(text), self.color, x, y)
end

---@param slots Corners
---@param slot { corner: Corner, image: string?, text: string, color: Color }
---@param share number
function Hud:draw_bar(slots, slot, share)
  local width, height = BAR_WIDTH * self:zoom(), 8 * self:zoom()
  local x, y = self:begin_slot(slots, slot, width)
  meter.draw(x, math.floor(y - height / 2), width, height, share, slot.color)
end

---@param slots Corners
---@param health Health
---@param corner? Corner
function Hud:draw_health(slots, health, corner)
  corner = corner or "top_left"
  if health.max > MOST_HEARTS then
    local slot = { corner = corner, text = "", color = self.health_color }
    return self:draw_bar(slots, slot, health.current / health.max)
  end
  local points, height = math.ceil(health.max), self:row_height(self.health_image)
  local step = self:icon_width(self.health_image, "♥") - (GAP - 1) * self:zoom()
  local x, top = slots:take(corner, points * step, height)
  for point = 1, points do
    local is_full = point <= math.ceil(health.current)
    local image = self[is_full and "health_image" or "empty_health_image"]
    x = self:icon(image, "♥", is_full and self.health_color or LOST, x, top + height / 2)
    x = x + self:zoom()
  end
end

---@param slots Corners
---@param ammo? Ammo
function Hud:draw_inventory(slots, ammo)
  local function counter(image, text, count)
    self:draw_counter(slots, { corner = "top_left", image = image, text = text }, count)
  end

  local data, stocks = world.data, ammo and ammo.all_stocks and ammo:all_stocks()
  if data.lives then counter(self.lives_image, locale.mark "LIVES", data.lives) end
  for _, stock in ipairs(stocks or {}) do
    local count = data.ammo and data.ammo[stock.name]
    if count then counter(stock.image or self.ammo_image, stock.name:upper(), count) end
  end
  for kind, count in pairs(data.ammo or {}) do
    -- A kind that was stocked, and that the player no longer carries, went with its mod.
    local was_stocked = stocks and data.max_ammo and data.max_ammo[kind]
    if not was_stocked then counter(self.ammo_image, kind:upper(), count) end
  end
  for name, count in pairs(data.keys or {}) do
    counter(self.key_image, tr("{name} KEY", { name = tr(name:upper()) }), count)
  end
end

---@param slots Corners
---@param running table<string, { ends: number, duration: number }>
---@param corner? Corner
function Hud:draw_powers(slots, running, corner)
  local scale, width = self:zoom(), BAR_WIDTH * self:zoom()
  local style, line = self:style(), self:row_height()
  style.align = "right"
  for name, power in pairs(running) do
    local left, top = slots:take(corner or "top_right", width, line + 6 * scale)
    draw.color(self.power_color)
    draw.text(tr(name:upper()), left + width, top, style)
    local share = (power.ends - world.time()) / math.max(power.duration, 0.001)
    meter.draw(left, top + line, width, 5 * scale, share, self.power_color)
  end
end

---@param player ActorId
---@param field? string
---@return any
local function read(player, field)
  if not field or tonumber(field) then return tonumber(field) end
  local name, key = field:match("^([%w_]+)%.([%w_]+)$")
  if not name then return world.data[field] end
  local holder = maths.contains(player:components(), name) and player:get(name) or world.data[name]
  return holder and holder[key]
end

---Draws everything. Extend it to draw more, where `slots:take(corner, width, height)` says.
---@param slots Corners
---@param player ActorId
function Hud:draw_slots(slots, player)
  local health, power_ups = player:get("Health"), player:get("PowerUps")
  if health and health.current and health.max then self:draw_health(slots, health) end
  self:draw_inventory(slots, player:get("Ammo"))
  if self.shows_score then
    self:draw_counter(slots, { corner = "top_right", image = self.score_image, text = "" },
      ("%06.0f"):format(world.data.score or 0))
  end
  for _, slot in ipairs(self.slots) do
    local value, most = read(player, slot.value), read(player, slot.max)
    if value and most then
      self:draw_bar(slots, slot, most > 0 and value / most or 0)
    elseif value then
      self:draw_counter(slots, slot, value)
    end
  end
  if power_ups and power_ups.running then self:draw_powers(slots, power_ups.running) end
end

---Everything else is shared, so the other players have only their health and power-ups shown.
---@param slots Corners
---@param player ActorId
---@param number integer
function Hud:draw_other_player(slots, player, number)
  local corner, health, power_ups = CORNERS[number], player:get("Health"), player:get("PowerUps")
  if health and health.current and health.max then self:draw_health(slots, health, corner) end
  self:draw_counter(slots, { corner = corner, text = "" }, tr("P{number}", { number = number }))
  if power_ups and power_ups.running then self:draw_powers(slots, power_ups.running, corner) end
end

function Hud:draw_ui()
  local player = players.actor(1) or world.first("player")
  if not (player and self.active) then return end
  local slots = corners.new(self.margin, self:zoom())
  self:draw_slots(slots, player)
  for number = 2, 4 do
    local other = players.actor(number)
    if other and other ~= player then self:draw_other_player(slots, other, number) end
  end
end
