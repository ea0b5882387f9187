local palette = require "art.lib.palette"

---@class art.Letter
---@field strokes number[][] The points that the brush goes through.
---@field left number
---@field top number

---Paints a title in golden letters that stand out from the page.
---@param word art.Canvas A clear one.
---@param letters art.Letter[]
---@param radius number The brush's.
---@param ramp string The letters' colours, from the top down.
---@return art.Canvas
return function(word, letters, radius, ramp)
  for _, shape in ipairs(letters) do
    local letter = word:blank()
    for _, brush in ipairs(shape.strokes) do
      local points = {}
      for at, value in ipairs(brush) do
        points[at] = value + (at % 2 == 1 and shape.left or shape.top)
      end
      letter:stroke(points, radius, radius, "y")
    end
    letter:repaint(function(x, y)
      if not letter:get(x, y - 1) then return "w" end
      if not letter:get(x + 1, y + 2) then return "o" end
      return palette.step(ramp, (y - shape.top + 4 + (x + y) % 2) // 8 + 1)
    end)
    word:stamp(letter:outline("m"))
  end
  local logo, side = word:blank(), word:blank():stamp(word):haze("m", 1)
  for depth = 1, 4 do
    logo:stamp(side, 0, depth)
  end
  return logo:stamp(word):outline()
end
