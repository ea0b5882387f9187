---@class Place: Component
local Place = component "Place" {
  doc = "Names the level, in a banner that fades.",
  props = { title = prop.string { default = "", translated = true } },
  vars = { opacity = 1 },
}

function Place:init()
  world.data.place = self.title
  tween.to(self, 0.6, { opacity = 0 }, { delay = 1.8 })
end

function Place:draw_ui()
  if self.opacity == 0 or world.paused then return end
  local middle = window.size() / 2
  local style = { align = "center", scale = 2, outline = "#1a1426" }
  local width = draw.measure(tr(self.title), style)
  draw.color("#ffeed0", self.opacity)
  draw.text(tr(self.title), middle, 30, style)
  draw.color("#ffc247", self.opacity)
  draw.rect(middle - width / 2 - 8, 54, width + 16, 1)
end
