---@class Transition: Component
---@field shut number From 0, open, to 1.
---@field action? fun(cover: ActorId)
---@field scale_before? number Of time, while it holds the game still.
local Transition = component "Transition" {
  doc = "Holds the game still while it covers the screen, and then uncovers it and ends. "
    .. "`std.lib.transition` spawns it.",
  props = {
    style = prop.enum {
      "iris",
      "fade",
      "wipe",
      doc = "A circle that closes on the player, a fade, or slanted bars that sweep across.",
    },
    seconds = prop.number { default = 0.4, min = 0, doc = "To cover, and again to uncover." },
    color = prop.color { default = "#14101c", doc = "Of the cover." },
  },
  vars = { shut = 0 },
}

-- Covered for this long, so that a camera has found its place when the cover lifts.
local REST = 0.1
local BARS, BARS_LAG = 9, 0.6

---@param action fun(cover: ActorId)
function Transition:begin(action)
  self.action, self.scale_before = action, world.time_scale
  world.time_scale = 0
  tween.to(self, self.seconds, { shut = 1 }, { event = "covered" })
end

---A scale that a script has set meanwhile stays.
function Transition:let_time_go()
  if self.scale_before and world.time_scale == 0 then world.time_scale = self.scale_before end
  self.scale_before = nil
end

Transition.on_destroy = Transition.let_time_go

---The action comes last, so that an error in it does not leave the screen covered.
function Transition:on_covered()
  local action = self.action
  self.action = nil
  self:let_time_go()
  tween.to(self, self.seconds, { shut = 0 }, { delay = REST, event = "uncovered" })
  if action then action(self.actor) end
end

function Transition:on_uncovered() self.actor:destroy() end

local STYLES = {}

---@param self Transition
---@param width number
---@param height number
function STYLES.fade(self, width, height)
  draw.color(self.color, tween.ease("sine", self.shut))
  draw.rect(0, 0, width, height)
end

---@param self Transition
---@param width number
---@param height number
function STYLES.iris(self, width, height)
  local x, y = width / 2, height / 2
  local player = world.first("player")
  if player then x, y = camera.to_screen(player:position()) end
  x, y = math.max(0, math.min(x, width)), math.max(0, math.min(y, height))
  local across, down = math.max(x, width - x), math.max(y, height - y)
  local corner = math.sqrt(across * across + down * down) + 2
  draw.circle(x, y, corner, corner * tween.ease("sine", self.shut))
end

---The bars go on the same way as they leave.
---@param self Transition
---@param width number
---@param height number
function STYLES.wipe(self, width, height)
  local tall = math.ceil(height / BARS)
  for bar = 0, BARS - 1 do
    local part = self.shut * (1 + BARS_LAG) - BARS_LAG * bar / (BARS - 1)
    local length = tween.ease("sine", math.max(0, math.min(part, 1))) * (width + tall)
    local top, bottom = bar * tall, (bar + 1) * tall
    local left = self.action and -tall or width - length
    local right = left + length
    if length > 0 then
      draw.polygon { left + tall, top, right + tall, top, right, bottom, left, bottom }
    end
  end
end

function Transition:draw_ui()
  if self.shut == 0 then return end
  local style = self.shut < 1 and self.style or "fade"
  draw.color(self.color)
  STYLES[style](self, window.size())
end
