---@class Label: Component
local Label = component "Label" {
  doc = "Writes text in the world: a sign, a hint or a name.",
  props = {
    text = prop.string { default = "", translated = true, doc = "What it says." },
    translate = prop.boolean {
      default = true,
      doc = "The text goes through `tr`. Turn it off for a player's own words.",
    },
    font = prop.string { doc = "Fonts to try before the game's." },
    color = prop.color { doc = "The colour of the text." },
    scale = prop.integer { default = 1, min = 1, max = 16, doc = "Magnifies it." },
    wrap = prop.number { default = 160, min = 1, doc = "Pixels at which lines break." },
    offset_y = prop.number {
      default = 0,
      doc = "Pixels from the centre down to the last line's foot.",
    },
    range = prop.number {
      default = 0,
      min = 0,
      handle = "radius",
      doc = "It shows near a player only, unless 0.",
    },
  },
}

-- Shared, so that many labels make no garbage.
---@type TextOptions
local style = { align = "center", valign = "bottom", outline = true }

function Label:draw()
  local x, y = self.actor:position()
  local left, _, right = camera.view()
  if x + self.wrap < left or x - self.wrap > right then return end
  if self.range > 0 and not self.actor:nearest("player", self.range) then return end
  draw.color(self.color)
  style.font, style.wrap, style.scale = self.font, self.wrap, self.scale
  draw.text(self.translate and tr(self.text) or self.text, x, y + self.offset_y, style)
end
