-- What Aseprite files, atlases and padded sheets look like, and what is said of damaged ones.
local art = require "art_files"
local files = require "level_files"
local harness = require "harness"

local RED, GREEN, BLUE, WHITE = 0xff0000ff, 0x00ff00ff, 0x0000ffff, 0xffffffff
local LETTERS = { ff0000ff = "R", ["00ff00ff"] = "G", ["0000ffff"] = "B", ffffffff = "W",
  ["000000ff"] = "." }
local layer, cel = art.layer, art.cel

local function dot(index, color, options)
  options = options or {}
  options.pixels = art.pixels(color)
  return cel(index, options)
end

--- The screen after Lua has drawn on black. `put` draws an image from its top left corner.
local function drawn(game, lua)
  game["scripts/show.lua"] = [[
    function put(image, x, y, options)
      options = options or {}
      options.anchor_x, options.anchor_y = options.anchor_x or 0, 0
      draw.image(image, x, y, options)
    end
    component("Show") {}.draw_ui = function()
      draw.color("#000000")
      draw.rect(0, 0, 100, 100)
      draw.color("#ffffff")]] .. "\n" .. lua .. "\nend"
  game["levels/a.xml"] = "<Level><Actor><Show/></Actor></Level>"
  return files.screenshot(game, "levels/a.xml", "return")
end

--- Rows of letters for the plain colours, with a space between rows.
local function letters(pixel, width, height)
  local rows = {}
  for y = 1, height or 1 do
    rows[y] = ""
    for x = 1, width do rows[y] = rows[y] .. (LETTERS[pixel(x - 1, y - 1)] or "?") end
  end
  return table.concat(rows, " ")
end

--- The sprite's frames, side by side.
local function frames_of(sprite)
  return drawn({ ["assets/s.aseprite"] = art.aseprite(sprite) },
    ("for i = 1, %d do put('s', (i - 1) * %d, 0, { frame = i }) end")
      :format(#sprite, sprite.width or 1))
end

describe("an Aseprite file", function()
  it("has raw, packed and linked cels, which may hang over its edge", function()
    local wide = art.pixels(RED, GREEN, BLUE)
    assert.equal("GB" .. ".R" .. "RG" .. "..", letters(frames_of { width = 2,
      { layer(), cel(0, { x = -1, width = 3, pixels = wide }) },
      { dot(0, RED, { x = 1, raw = true }) }, { cel(0, { link = 0 }) }, {} }, 8))
  end)

  it("leaves out hidden layers, those in hidden groups, and references", function()
    assert.equal("R..W", letters(frames_of { width = 4, {
      layer(), layer { hidden = true }, layer { group = true, hidden = true },
      layer { group = true, depth = 1 }, layer { depth = 2 }, layer { reference = true },
      layer { group = true }, layer { depth = 1 },
      dot(0, RED), dot(1, GREEN), dot(4, BLUE, { x = 1 }), dot(5, BLUE, { x = 2 }),
      dot(7, WHITE, { x = 3 }) } }, 4))
  end)

  it("moves a cel by its z-index", function()
    assert.equal("GRR", letters(frames_of {
      { layer(), layer(), dot(0, RED), dot(1, GREEN) },
      { dot(0, RED, { z = 1 }), dot(1, GREEN) }, { dot(0, RED), dot(1, GREEN, { z = -1 }) } }, 3))
  end)

  it("multiplies the opacity of cel and layer, and of a group where the file says so", function()
    local frame = { layer { group = true, opacity = 128 }, layer { depth = 1, opacity = 128 },
      dot(1, WHITE, { opacity = 128 }) }
    assert.equal("404040ff", frames_of { frame } (0, 0))
    assert.equal("202020ff", frames_of { frame, composes_groups = true } (0, 0))
  end)

  it("is grey, or indexed with a clear index and a palette that changes", function()
    assert.equal("404040ff",
      frames_of { bits = 16, { layer(), cel(0, { pixels = "\x80\x80" }) } } (0, 0))
    assert.equal("RG" .. "BW" .. ".B", letters(frames_of { bits = 8, width = 2, clear_index = 1,
      { art.old_palette { 0xff0000, 0x00ff00 }, layer { background = true }, layer(),
        cel(0, { width = 2, pixels = "\0\1" }), cel(1, { pixels = "\1" }) },
      { art.palette { BLUE, WHITE }, cel(0, { link = 0 }) },
      { cel(1, { width = 2, pixels = "\1\0" }) } }, 6))
  end)

  it("has tilemaps with flipped tiles", function()
    local X, Y, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
    assert.equal("RGGRBWRBBR.. BWWBRGGWWG..", letters(frames_of { width = 12, height = 2, {
      art.tileset(7, 2, 2, art.pixels(0, 0, 0, 0, RED, GREEN, BLUE, WHITE)), layer { tileset = 7 },
      cel(0, { width = 6, tiles = { 1, 1 | X, 1 | Y, 1 | DIAGONAL, 1 | DIAGONAL | X, 0 } }) } }, 12,
        2))
  end)

  it("has every blend mode, as ImageMagick or the W3C's formulas work it out", function()
    local UNDER, OVER = 0xc86432ff, 0x3c96e6ff
    local MODES = { "Over", "Multiply", "Screen", "Overlay", "Darken", "Lighten", "ColorDodge",
      "ColorBurn", "HardLight", "b16f65", "Difference", "Exclusion", "3d8dd3", "d26128", "358fdf",
      "cf6b39", "Plus", "MinusSrc", "DivideSrc" }
    local frame = { layer(), cel(0, { width = #MODES, pixels = art.pixels(UNDER):rep(#MODES) }) }
    for mode = 1, #MODES do
      frame[#frame + 1] = layer { blend = mode - 1 }
      frame[#frame + 1] = dot(mode, OVER, { x = mode - 1 })
    end
    local pixel = frames_of { width = #MODES, frame }
    for mode, expected in ipairs(MODES) do
      local bytes = expected:gsub("%x%x", function(hex) return string.char(tonumber(hex, 16)) end)
      if expected:find("^%u") then
        bytes = harness.exec({ "convert", "xc:#c86432", "xc:#3c96e6", "-compose", expected,
          "-composite", "-depth", 8, "rgb:-" }).out
      end
      for channel = 1, 3 do
        local ours = tonumber(pixel(mode - 1, 0):sub(2 * channel - 1, 2 * channel), 16)
        assert.near(bytes:byte(channel), ours, 1, expected)
      end
    end
  end)

  it("gives a slice, a tag or a numbered frame after a #", function()
    local sprite = art.aseprite { width = 2,
      { layer(), cel(0, { width = 2, pixels = art.pixels(RED, GREEN) }),
        art.tags { { "late", 1, 1 } },
        art.slice("Right half", { { 0, 1, 0, 2, 1 } }) },
      { cel(0, { width = 2, pixels = art.pixels(BLUE, WHITE) }) } }
    assert.equal("G.W.BWBW", letters(drawn({ ["assets/s.ase"] = sprite }, [[
      put("s#right half", 0, 0) put("s#right half", 2, 0, { frame = 2 })
      put("s#late", 4, 0) put("s.ase#2", 6, 0)]]), 8))
  end)

  it("is a Tiled map's tileset, outside assets/ too", function()
    local pixel = files.render({
      ["art/set.aseprite"] = art.aseprite { width = 32, height = 16,
        { layer(), dot(0, RED), layer(), dot(1, GREEN, { x = 16 }) }, {} },
      ["levels/a.tmx"] = files.tmx('<tileset firstgid="1" tilewidth="16" tileheight="16">'
        .. '<image source="../art/set.aseprite"/></tileset>'
        .. '<layer width="2" height="1"><data encoding="csv">2,1</data></layer>',
        'orientation="orthogonal" width="2" height="1"'),
    }, "levels/a.tmx")
    assert.same({ "00ff00ff", "ff0000ff" }, { pixel(0, 0), pixel(16, 0) })
  end)
end)

--- A picture from rows of letters.
local function bitmap(...)
  local rows, colors = { ... }, { R = 0xff0000, G = 0x00ff00, B = 0x0000ff, W = 0xffffff }
  return files.bmp(#rows[1], #rows, function(x, y)
    return colors[rows[y + 1]:sub(x + 1, x + 1)] or 0x808080
  end)
end

describe("an atlas", function()
  local TRIM = '"spriteSourceSize": { "x": 1, "y": 0, "w": 3, "h": 2 }, '
    .. '"sourceSize": { "w": 4, "h": 3 }'
  local function game()
    return {
      ["assets/sheet.bmp"] = bitmap("RGB-WR", "WWR-WG", "----RB"),
      ["assets/a.json"] = art.atlas("C:\\\\art\\\\sheet.bmp", {
        { "flat.png", 0, 0, 3, 2, TRIM }, { "turned.png", 4, 0, 3, 2, TRIM .. ', "rotated": true' },
        { "foot", 0, 0, 2, 2, '"pivot": { "x": 0, "y": 1 }' } }, [=["slices": [{ "name": "corner",
          "keys": [{ "frame": 0, "bounds": { "x": 2, "y": 1, "w": 2, "h": 2 } }] }]]=]),
    }
  end

  for frame, name in ipairs { "a#flat", "a#turned.png" } do
    it("puts " .. name .. " back where it was, whole, mirrored or in part", function()
      local pixel = drawn(game(), ([[
        assert(table.concat({ draw.image_size("@") }, " ") == "4 3 1")
        put("@", 0, 0) put("@", 8, 0, { scale_x = -1 }) put("@", 8, 3, { scale_y = -1 })
        put("a#corner", 12, 0, { frame = %d })]]):format(frame):gsub("@", name))
      assert.equal(".RGBBGR.....WR .WWRRWW..WWR.. .........RGB..", letters(pixel, 14, 3))
    end)
  end

  it("draws a frame about its pivot", function()
    assert.equal("... .RG .WW ...", letters(drawn(game(), 'draw.image("a#foot", 1, 3)'), 3, 4))
  end)

  it("may be an array, and makes clips of numbered frames, folder by folder", function()
    local frames = {}
    for i, name in ipairs { "rat/run_10", "rat/run_2", "bat/run_1", "rat/sit" } do
      frames[i] = ('{"filename": "%s.png", "frame": {"x": %d, "y": 0, "w": 1, "h": 1}}')
        :format(name, i - 1)
    end
    assert.equal("GRBW", letters(drawn({
      ["assets/a.bmp"] = bitmap("RGBW"),
      ["assets/a.json"] = ('{"frames": [%s], "meta": {"image": "a.bmp"}}')
        :format(table.concat(frames, ",")),
    }, [[put("a#rat/run", 0, 0) put("a#rat/run", 1, 0, { frame = 2 }) put("a", 2, 0, { frame = 3 })
      put("a#rat", 3, 0, { frame = 3 })]]), 4))
  end)

  it("is an XML level's tileset", function()
    local tiles = game()
    tiles["levels/a.xml"] = [[<Level><Key char="v" frame="2"/>
      <Tiles size="12" tileset="a">v</Tiles></Level>]]
    local pixel = files.render(tiles, "levels/a.xml")
    assert.same({ "ff0000ff", "0000ffff", "ffffffff" }, { pixel(4, 1), pixel(10, 1), pixel(4, 5) })
  end)

  it("wins over its picture, which wins over its source, but data does not", function()
    local source = art.aseprite { { layer(), dot(0, BLUE) } }
    assert.equal("GRBW", letters(drawn({
      ["assets/a.bmp"] = bitmap("RG"),
        ["assets/a.json"] = art.atlas("a.bmp", { { "x", 1, 0, 1, 1 } }),
      ["assets/b.bmp"] = bitmap("R"), ["assets/b.json"] = '{"frames": 3}',
        ["assets/b.aseprite"] = source,
      ["assets/c.bmp"] = bitmap("RR"),
        ["assets/c.json"] = art.atlas("c.bmp", { { "x", 1, 0, 1, 1 } }),
      ["mods/m/mod.xml"] = '<Mod id="m"/>', ["mods/m/assets/c.bmp"] = bitmap("GW"),
    }, 'put("a", 0, 0) put("b", 1, 0) put("b.aseprite", 2, 0) put("c", 3, 0)'), 4))
  end)
end)

describe("a sheet", function()
  it("may have spacing and a margin", function()
    assert.equal("RGBW", letters(drawn({
      ["assets/s@1x1+2+1.bmp"] = bitmap("------", "-R--G-", "------", "------", "-B--W-", "------"),
    }, 'for i = 1, 4 do put("s", i - 1, 0, { frame = i }) end'), 4))
  end)
end)

describe("check", function()
  local function assert_says(game, messages)
    game["game.xml"] = '<Game id="art"/>'
    local result = harness.troupe { "check", harness.folder(game) }
    for _, message in ipairs(messages) do
      assert.truthy(result.err:find(message, 1, true), message .. " is not in\n" .. result.err)
    end
  end

  it("names the place and cause in a damaged Aseprite file, and its limits", function()
    local good = art.aseprite { { layer(), dot(0, RED) }, { dot(0, RED) } }
    local bomb = { width = 64, height = 64,
      { layer(), cel(0, { width = 8192, height = 8192, packed = "" }) } }
    for i = 2, 20 do bomb[i] = { cel(0, { link = 0 }) } end
    assert_says({
      ["assets/short.ase"] = good:sub(1, -4),
      ["assets/pixels.ase"] = good:sub(1, -4) .. "bad",
      ["assets/link.ase"] = art.aseprite { { layer(), cel(0, { link = 4 }) } },
      ["assets/tag.ase"] = art.aseprite { { art.tags { { "run", 3, 4 } } } },
      ["assets/huge.ase"] = art.aseprite { width = 16000, height = 16000, {} },
      ["assets/bomb.ase"] = art.aseprite(bomb),
      ["assets/text.ase"] = "hello, world",
    }, {
      "short.ase: error: frame 2, byte 211: the file is cut short",
      "pixels.ase: error: frame 2, layer 1: the cel's pixels are damaged",
      "link.ase: error: frame 1, byte 173: a cel is linked to frame 5, which has none",
      "tag.ase: error: frame 1, byte 144: tag 'run': its frames are not in the file",
      "huge.ase: error: the sprite is 16000x16000 in 1 frames; the limits are",
      "all layers of all frames may hold at most",
      "text.ase: error: this is not an Aseprite file",
    })
  end)

  it("names the line in a damaged atlas, or in other JSON", function()
    assert_says({
      ["assets/p.bmp"] = bitmap("RG"),
      ["assets/outside.json"] = art.atlas("p.bmp", { { "a", 0, 0, 1, 1 }, { "b", 2, 0, 1, 1 } }),
      ["assets/kind.json"] = art.atlas("p.bmp", { { "a", 0, 0, 1, 1, '\n"rotated": "yes"' } }),
      ["assets/lost.json"] = art.atlas("gone.png", { { "a", 0, 0, 1, 1 } }),
      ["assets/phaser.json"] = '{"textures": [], "meta": {"app": "codeandweb.com/texturepacker"}}',
      ["assets/data.json"] = "[1,\n2,,]",
    }, {
      "outside.json:3: error: frame 'b' lies outside assets/p.bmp, which is 2x1",
      'kind.json:3: error: "rotated" must be true or false, not text',
      "lost.json:4: error: there is no picture 'gone.png'",
      "phaser.json:1: error: this is Phaser's kind of atlas",
      "data.json:2: error: malformed JSON",
    })
  end)

  it("says which formats are not read, and which parts and tags are not there", function()
    assert_says({
      ["assets/hero.psd"] = "8BPS", ["assets/renamed.png"] = "gimp xcf v011",
        ["assets/p.bmp"] = bitmap("R"),
      ["assets/items.ase"] = art.aseprite { { art.slice("potion", { { 0, 0, 0, 1, 1 } }),
        art.tags { { "idle", 0, 0 } } } },
      ["actors/a.xml"] = [[<Actors><Actor type="A"><Render image="hero"/></Actor>
        <Actor type="B"><Render image="items#potoin"/></Actor>
        <Actor type="C"><Animation from="items"><Clip name="idel"/></Animation></Actor>
        <Actor type="D"><Render image="p"/><Animation from="p"/></Actor></Actors>]],
    }, {
      "a.xml:1: warning: assets/hero.psd is a Photoshop file, which Troupe does not read",
      "renamed.png: error: this is a GIMP file, which Troupe does not read",
      "a.xml:2: warning: assets/items.ase has no frame, slice or tag 'potoin' (did you",
      "a.xml:3: warning: clip 'idel' has no frames, and 'items' has no tag of that name (did you",
      'a.xml:3: warning: nothing shows this Animation: add <Render image="items"/>',
      "a.xml:4: warning: 'p' is assets/p.bmp, which has no tags or durations",
    })
  end)
end)
