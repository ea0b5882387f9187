---Draws some of everything, for comparing the renderers.
---@class Gallery: Component
local Gallery = component "Gallery" {}

function Gallery.draw()
  draw.color("#ff8040")
  draw.rect(4, 4, 20, 12)
  draw.rect(28, 4, 20, 12, 2)
  draw.circle(60, 10, 7)
  draw.color("#40c0ff", 0.5)
  draw.circle(68, 10, 7, 2)
  draw.line(80, 4, 110, 16)
  draw.line(114, 16, 124, 4, 3)
  draw.polygon { 130, 4, 150, 4, 140, 10, 150, 16, 130, 16 }
  draw.color("#ffffff")
  draw.image("flag", 166, 10, { scale = 2 })
  draw.image("flag", 184, 10, { scale_x = -1, frame = 3 })
  draw.image("flag", 196, 10, { angle = 90 })
end

function Gallery.draw_ui()
  for row, first in ipairs { 32, 80, 160, 208 } do
    local codes = {}
    for code = first, first + 47 do codes[#codes + 1] = code ~= 127 and code or 32 end
    draw.text(utf8.char(table.unpack(codes)), 4, 10 + 12 * row)
  end
  draw.text("← ↑ → ↓ ◀ ▶ ♥ ★ ✓ • … – — ‘a’ “b” € Œuvre", 4, 70)
  draw.text("Quick zephyrs blow, vexing daft Jim. Voilà: Ærø, señor Müller!", 160, 86,
    { wrap = 200, align = "center", shadow = true })
  draw.color("#ffd040")
  draw.text("Game Over", 316, 176,
    { scale = 3, align = "right", valign = "bottom", outline = true })
  draw.clip(4, 120, 40, 20)
  draw.circle(24, 140, 24)
end
