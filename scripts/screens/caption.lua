---@class Caption: Component
local Caption = component "Caption" {
  doc = "Text on a screen, centred under its position.",
  props = {
    text = prop.string { default = "", translated = true, doc = "`{score}` stands for the score." },
    color = prop.color "#fffcf5",
    scale = prop.integer { default = 1, min = 1 },
    wrap = 360,
    offset_y = 0,
  },
}

function Caption:draw()
  local render = self.actor:get("Render")
  if render and not render.visible then return end
  local x, y = self.actor:position()
  local text = tr(self.text, { score = ("%.0f"):format(world.data.score or 0) })
  draw.color(self.color)
  local style = { align = "center", scale = self.scale, wrap = self.wrap, outline = "#1a1426" }
  draw.text(text, x, y + self.offset_y, style)
end
