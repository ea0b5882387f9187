-- Random maps, drawn by `troupe render` and by Tiled's own renderer.
local files = require "level_files"
local harness = require "harness"

local function pick(...)
  return (select(math.random(select("#", ...)), ...))
end

local function random_layer(columns, rows, flips)
  local gids = {}
  for i = 1, columns * rows do
    local gid = math.random(0, 4)
    gids[i] = gid == 0 and 0 or gid | math.random(0, 7) << 29 & flips
  end
  return ('<layer width="%d" height="%d" offsetx="%d" offsety="%d" opacity="%s" tintcolor="%s">'
    .. '%s<data encoding="csv">%s</data></layer>'):format(columns, rows, math.random(-9, 9),
    math.random(-9, 9), pick(1, 0.6), pick("#ffffff", "#80c0ff"),
    files.properties { "z", math.random(-200, 200) }, table.concat(gids, ","))
end

local function random_map(orientation)
  local columns, rows = math.random(1, 5), math.random(1, 5)
  local flips = orientation == "hexagonal" and 0xc0000000 or 0xe0000000
  -- Isometric cells and hexagonal sides are even: with odd ones, Tiled rounds by what is in view.
  local odd = orientation == "isometric" and 0 or 1
  return ([[<map orientation="%s" width="%d" height="%d" tilewidth="%d" tileheight="%d"
      renderorder="%s" staggeraxis="%s" staggerindex="%s" hexsidelength="%d">
    <tileset firstgid="1" name="set" tilewidth="%d" tileheight="%d" margin="%d" spacing="%d">
      <tileoffset x="%d" y="%d"/><image source="set.bmp" trans="ff00ff"/>
    </tileset>
    <imagelayer offsetx="%d" repeatx="%d" repeaty="%d"><image source="back.bmp"/></imagelayer>
    %s<group offsety="%d">%s</group></map>]]):format(orientation, columns, rows,
      pick(12, 16, 20, 14 + odd),
    pick(8, 16, 10 + odd), pick("right-down", "right-up", "left-down", "left-up"), pick("x", "y"),
    pick("odd", "even"), orientation == "hexagonal" and pick(4, 6) or 0, pick(16, 12, 23),
    pick(16, 28, 9), math.random(0, 2), math.random(0, 2), math.random(-3, 3), math.random(-3, 3),
    math.random(-5, 5), math.random(0, 1), math.random(0, 1), random_layer(columns, rows, flips),
    math.random(-4, 4), random_layer(columns, rows, flips))
end

describe("render draws as Tiled does", function()
  local function noise() return math.random(4) == 1 and 0xff00ff or math.random(0, 0xffffff) end
  math.randomseed(1)
  local folder = harness.folder { ["set.bmp"] = files.bmp(64, 64, noise),
    ["back.bmp"] = files.bmp(9, 7, noise) }

  for _, orientation in ipairs { "orthogonal", "isometric", "staggered", "hexagonal" } do
    for seed = 1, tonumber(os.getenv("PICTURE_ROUNDS")) or 6 do
      it(("the %s map of seed %d"):format(orientation, seed), function()
        math.randomseed(seed)
        local map = random_map(orientation)
        harness.write(folder .. "/map.tmx", map)
        assert.equal(0, files.differences_from_tiled(folder .. "/map.tmx"), map)
      end)
    end
  end
end)
