-- What can be picked up, opened or broken.
local Canvas = require "art.lib.canvas"
local output = require "art.lib.output"
local shared = require "art.emberwell.shared"

local parts = shared.grids "things"

local items = {
  potion = parts.potion,
  elixir = parts.potion:recoloured("rRs", "dyY"),
  old_sword = parts.sword:recoloured("w43yd", "ntB32"),
  steel_sword = parts.sword,
  sunblade = parts.sword:recoloured("w43yd", "wyORr"),
  jerkin = parts.jerkin,
  mail = parts.jerkin:recoloured("bBtn", "1234"),
  lantern = parts.lantern,
  ember = parts.ember,
  heart = parts.heart,
  lost_heart = parts.heart:recoloured("Rrsw", "KK11"),
  coin = Canvas.new(8, 8):ellipse(4, 4, 4, 4, "y"):bevel("dyY"):rect(3, 2, 2, 4, "d"),
}
for name, picture in pairs(items) do
  items[name] = picture:framed()
end
output.atlas("items", items)

output.animation("props/coin", 8, 10, 6, function(frame, _, phase)
  local width = math.max(1, math.abs(math.cos(phase / 2)) * 3)
  frame:stamp(shared.grounded(frame:blank():ellipse(4, 4, width, 3, "y"):bevel("dyw"), 3))
end)

---@param picture art.Canvas
local function standing(picture)
  local frame = Canvas.new(picture.width + 4, 13):stamp(picture, 2, 1)
  return shared.grounded(frame, frame.width / 2)
end

output.sheet("props/chest", { standing(parts.chest), standing(parts.open_chest) })
output.image("props/pot", standing(parts.pot))
