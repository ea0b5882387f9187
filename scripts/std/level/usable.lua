local activation = require "std.lib.activation"
local controls = require "std.lib.controls"
local focus = require "std.lib.focus"
local players = require "std.lib.players"
local screen = require "std.lib.screen"
local themes = require "std.ui.theme"
local touch = require "std.lib.touch"

---@class Usable: Component
---@field visitor? ActorId The player who is near enough.
local Usable = component "Usable" {
  doc = "Sends `used { by, player }` when a player presses its action inside its Trigger, as to "
    .. "talk or to open a chest. Meanwhile it shows that player's key or button.",
  requires = { "Trigger" },
  props = {
    action = touch.action_prop(),
    prompt = prop.string { translated = true, doc = "Shown after the key, such as `Talk`." },
    offset_y = prop.number { default = -16, doc = "Pixels from the centre down to the prompt." },
    font = themes.props.font,
    scale = themes.props.scale,
    active = activation.prop "It can be used",
  },
}

touch.install(Usable)
activation.install(Usable)

function Usable.refresh() end

---@param player ActorId
function Usable:use(player)
  if self.active then self.actor:send("used", { by = player, player = players.number(player) }) end
end

function Usable:draw_ui()
  if not (self.visitor and self.prompt and self.active and self.visitor:alive()) then return end
  local number = players.number(self.visitor)
  local key = controls.label_for(self.action, input.device(number), number)
  if not key or focus.is_busy(number) or world.paused then return end
  local x, y = self.actor:position()
  x, y = camera.to_screen(x, y + self.offset_y)
  local text = tr("[color=#ffd75e]{key}[/color] {prompt}", { key = key, prompt = tr(self.prompt) })
  local style = { align = "center", valign = "bottom", outline = true, font = self.font }
  style.scale = screen.text_scale(self.scale, { font = self.font })
  draw.text(text, x, y, style)
end
