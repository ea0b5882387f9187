---@class Place: Component
---@field opacity number
local Place = component "Place" {
  doc = "Names the level, in a banner that fades.",
  props = { title = prop.string { default = "", translated = true } },
  vars = { opacity = 1 },
}

function Place:init()
  world.data.place = self.title
  tween.to(self, 0.5, { opacity = 0 }, { delay = 1.5 })
end

function Place:draw_ui()
  if self.opacity == 0 then return end
  local title, middle, style = tr(self.title), window.size() / 2, { align = "center", scale = 2 }
  local width = draw.measure(title, style) + 24
  draw.color("#ffffff", self.opacity)
  draw.nine_slice("interface/frames#panel", middle - width / 2, 24, width, 32, { border = 4 })
  draw.color("#ffeed0", self.opacity)
  draw.text(title, middle, 29, style)
end
