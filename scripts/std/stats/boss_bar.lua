local activation = require "std.lib.activation"
local meter = require "std.lib.meter"
local screen = require "std.lib.screen"
local themes = require "std.ui.theme"

---@class BossBar: Switchable
---@field trail number The health that the pale part of the bar shows.
local BossBar = component "BossBar" {
  doc = "Shows its actor's health across the bottom of the screen until it dies.",
  requires = { "Health" },
  props = {
    title = prop.string { translated = true, doc = "The name above the bar." },
    color = prop.color { default = "#e8414f", doc = "The bar's colour." },
    range = prop.number {
      default = 0,
      min = 0,
      handle = "radius",
      doc = "It shows near a player only, unless 0.",
    },
    scale = themes.props.scale,
    font = themes.props.font,
    active = activation.prop "It shows",
  },
  vars = { trail = 0 },
}

activation.install(BossBar)

function BossBar.refresh() end

---@param event Hurt
function BossBar:on_hurt(event)
  self.trail = math.max(self.trail, event.current + event.amount)
  tween.to(self, 0.4, { trail = event.current }, { delay = 0.3 })
end

---@return boolean
function BossBar:is_shown()
  local health = self.actor:get("Health")
  if not self.active or not health or (health.current or 0) <= 0 then return false end
  return self.range == 0 or self.actor:nearest("player", self.range) ~= nil
end

---Several bars stack, with the oldest actor's lowest.
---@return number
function BossBar:height_below()
  local height = 0
  for _, actor in ipairs(world.with("BossBar")) do
    if actor == self.actor then break end
    local bar = actor:get("BossBar")
    local own = (bar.title and 22 or 10) * screen.scale(bar.scale)
    if bar:is_shown() then height = height + own end
  end
  return height
end

function BossBar:draw_ui()
  if not self:is_shown() then return end
  local health = self.actor:get("Health")
  local screen_width, screen_height = window.size()
  local scale, width = screen.scale(self.scale), screen_width * 0.6 // 2 * 2
  local x, y = (screen_width - width) // 2, screen_height - 16 * scale - self:height_below()
  local share, trail = health.current / health.max, self.trail / health.max
  meter.draw(x, y, width, 8 * scale, share, self.color, trail)
  if not self.title then return end
  draw.color("#ffffff")
  local style = { align = "center", valign = "bottom", font = self.font, outline = true }
  style.scale = screen.text_scale(self.scale, { font = self.font })
  draw.text(tr(self.title), screen_width // 2, y - scale, style)
end
