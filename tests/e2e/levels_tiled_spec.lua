local files = require "level_files"
local harness = require "harness"

local tmx, properties = files.tmx, files.properties
local FLIP_X, FLIP_Y, DIAGONAL = 0x80000000, 0x40000000, 0x20000000

-- Tile 1 has a red top left quarter and a green top right one, over blue. Tile 2 is yellow.
local SHEET = files.bmp(32, 16, function(x, y)
  if x >= 16 then return 0xffff00 end
  return y >= 8 and 0x0000ff or x < 8 and 0xff0000 or 0x00ff00
end)
local RED, GREEN, BLUE, YELLOW = "ff0000ff", "00ff00ff", "0000ffff", "ffff00ff"

local function tileset(tiles)
  return ('<tileset firstgid="1" name="set" tilewidth="16" tileheight="16">'
    .. '<image source="../art/set.bmp"/>%s</tileset>'):format(tiles or "")
end

local function layer(csv, inside, attributes)
  return ('<layer %s>%s<data encoding="csv">%s</data></layer>')
    :format(attributes or "", inside or "", csv)
end

local function objects(...)
  return "<objectgroup>" .. table.concat({ ... }, "\n") .. "</objectgroup>"
end

local function game(map, more)
  local all = {
    ["game.xml"] = '<Game id="a" width="64" height="32" background="black"/>',
    ["art/set.bmp"] = SHEET,
    ["levels/a.tmx"] = map,
    ["actors/a.xml"] = '<Actor type="Zone"><Trigger/><Probe/></Actor>',
    ["scripts/probe.lua"] = [[component "Probe" { props = { count = 1, on = false, text = "",
      color = prop.color {}, image = prop.image {}, target = prop.actor {}, route = prop.path {},
      words = prop.list { of = "string" }, extra = prop.table {} } }]],
  }
  for path, bytes in pairs(more or {}) do all[path] = bytes end
  return all
end

local function play(map, lua, more)
  local result = files.play(game(map, more), "levels/a.tmx", lua)
  assert.equal(0, result.status, result.err)
  return result.out, result.err
end

local function render(map, more)
  return files.render(game(map, more), "levels/a.tmx")
end

--- How far down a ray gets at each x.
local function floors(map, xs)
  return (play(map, ([[local found = {}
    for i, x in ipairs { %s } do
      local hit, _, y = physics.raycast(x, -100, x, 100)
      found[i] = hit and ("%%.0f"):format(y + 0.01) or "-"
    end
    print(table.concat(found, " "))]]):format(xs)))
end

local function refused(map, message, more)
  local _, result = files.info(harness.folder(game(map, more)) .. "/levels/a.tmx")
  assert.equal(1, result.status, result.err)
  assert.matches(message, result.err, 1, true)
end

describe("a Tiled map", function()
  local GIDS = { 1, 0, 0, 2, 0, 2 | FLIP_X, 0, 0 }
  local RAW = files.words(GIDS)
  for name, data in pairs {
    csv = '<data encoding="csv">\r\n' .. table.concat(GIDS, ", ") .. "\r\n</data>",
    xml = "<data>" .. table.concat(GIDS, " "):gsub("%d+", '<tile gid="%0"/>') .. "</data>",
    base64 = '<data encoding="base64">' .. files.base64(RAW) .. "</data>",
    zlib = '<data encoding="base64" compression="zlib">' .. files.base64(files.zlib(RAW))
      .. "</data>",
    gzip = '<data encoding="base64" compression="gzip">' .. files.base64(files.gzip(RAW))
      .. "</data>",
    zstd = '<data encoding="base64" compression="zstd">' .. files.base64(files.zstd(RAW))
      .. "</data>",
  } do
    it("reads " .. name, function()
      local pixel = render(tmx(tileset() .. "<layer>" .. data .. "</layer>"))
      assert.same({ RED, "00000000", YELLOW, YELLOW },
        { pixel(0, 0), pixel(20, 0), pixel(50, 0), pixel(20, 20) })
    end)
  end

  it("draws every flip", function()
    local gids = {}
    for flags = 0, 7 do gids[flags + 1] = flags << 29 | 1 end
    local pixel, corners = render(tmx(tileset() .. layer(table.concat(gids, ",")))), {}
    for i = 0, 7 do corners[i + 1] = pixel(i % 4 * 16 + 15, i // 4 * 16) end
    assert.same({ GREEN, BLUE, BLUE, BLUE, RED, RED, BLUE, GREEN }, corners)
  end)

  it("folds a group's offset, tint and opacity into its layers", function()
    local pixel = render(tmx(tileset() .. '<group offsetx="3" tintcolor="#00ffff" opacity="0.5">'
      .. layer("2,0,0,0,0,0,0,0", "", 'offsetx="2"') .. "</group>"))
    assert.same({ "00000000", "00ff0080" }, { pixel(4, 0), pixel(5, 0) })
  end)

  it("puts the chunks of an infinite map in place", function()
    local map = tmx(tileset() .. "<layer>" .. properties { "collision", "solid" }
      .. [[<data encoding="csv">
      <chunk x="-4" y="-2" width="2" height="1">0,1</chunk>
        <chunk x="6" y="3" width="1" height="1">1</chunk>
      </data></layer>]], 'infinite="1" width="4" height="2"')
    assert.equal("- -32 48", floors(map, "-60, -40, 100"))
  end)

  it("shows animated tiles, tile objects, parallax and changed cells in the game", function()
    local map = tmx(tileset [[<tile id="0"><animation>
        <frame tileid="0" duration="100"/><frame tileid="1" duration="900"/></animation></tile>]]
      .. layer("1,2,0,0,0,0,0,0", properties { "collision", "solid" })
      .. layer("2,0,0,0,0,0,0,0", "", 'parallaxx="0" offsety="16"')
      .. objects('<object id="1" gid="2" x="48" y="16" width="16" height="16"/>',
        '<object id="2" name="held" gid="2" x="0" y="32" width="8" height="8"/>'))
    local first = files.screenshot(game(map), "levels/a.tmx", "camera.cut(32, 16)")
    assert.same({ RED, YELLOW, YELLOW, YELLOW, YELLOW },
      { first(0, 0), first(20, 0), first(50, 0), first(40, 20), first(4, 28) })
    local later = files.screenshot(game(map), "levels/a.tmx",
      'camera.cut(32, 16) physics.set_tile(20, 0, "empty") world.find("held"):destroy()', 20)
    assert.same({ YELLOW, "000000ff", "000000ff" }, { later(0, 0), later(20, 0), later(4, 28) })
  end)

  it("shows changed cells even if its collision layer is hidden", function()
    local map = tmx(tileset() .. layer "2,2,0,0,0,0,0,0"
      .. layer("1,1,0,0,0,0,0,0", properties { "collision", "solid" }, 'visible="0"'))
    local pixel = files.screenshot(game(map), "levels/a.tmx",
      'camera.cut(32, 16) physics.set_tile(0, 0, "empty") physics.set_tile(40, 0, "solid")')
    assert.same({ "000000ff", YELLOW }, { pixel(8, 8), pixel(24, 8) })
    assert.not_equal("000000ff", pixel(40, 8))
  end)

  it("keeps an actor, and its state, when its object is edited", function()
    local folder = harness.folder(game(tmx(tileset()
      .. objects '<object id="7" name="a" type="Zone" gid="1" x="0" y="16"/>')))
    local running <close> = harness.start { folder, "--headless", "--level", "levels/a.tmx" }
    running:send('world.find("a"):get("Probe").count = 5')
    running:wait_until('world.find("a"):get("Probe").count == 5', true)
    harness.edit(folder .. "/levels/a.tmx", 'x="0"', 'x="30"')
    running:wait_until('world.find("a"):position() == 38', true)
    assert.equal("true", running:ask('world.find("a"):get("Probe").count == 5'))
  end)

  describe("collides", function()
    it("by a layer's property, unless a tile has its own", function()
      local map = tmx(tileset('<tile id="1">' .. properties { "collision", "ladder" } .. "</tile>")
        .. layer("1,2,0,0,0,0,0,0", properties { "collision", "one_way" })
        .. layer("0,0,2,0,0,0,0,0", properties { "collision", "none" }) .. layer("0,0,0,2,0,0,0,0"))
      assert.equal("one_way\nladder\nempty\nladder",
        (play(map, "for x = 8, 56, 16 do print(physics.tile_at(x, 8)) end")))
    end)

    it("by a tile's shapes, flipped with it", function()
      local shapes = tileset [[<tile id="0">
        <objectgroup><object x="0" y="10" width="4" height="6"/></objectgroup></tile>]]
      local gids = table.concat({ 1, 1 | FLIP_X, 1 | FLIP_Y, 1 | DIAGONAL, 0, 0, 0, 0 }, ",")
      assert.equal("10 - - 10 0 - 0",
        floors(tmx(shapes .. layer(gids)), "2, 14, 18, 30, 34, 50, 60"))
    end)

    it("by objects of every shape, also outside the map", function()
      local map = tmx("<objectgroup>" .. properties { "collision", "solid" } .. [[
        <object x="-50" y="7" width="20" height="5"/>
        <object x="0" y="40"><polygon points="0,0 40,-40 40,0"/></object>
        <object x="50" y="10" width="20" height="20"><ellipse/></object>
        <object x="80" y="0"><polyline points="0,0 20,10"/></object>
        <object x="120" y="3" width="30" height="10" rotation="90"/>
        <object x="130" y="0"><polygon points="0,0 10,0 10,20 20,20 20,0 30,0 30,30 0,30"/></object>
        </objectgroup>]])
      assert.equal("7 30 5 10 5 3 - 0 20", floors(map, "-40, 10, 35, 60, 90, 115, 125, 135, 145"))
    end)

    it("in a layer that is off the grid", function()
      local map = tmx(tileset() .. layer("1,0,0,0,0,0,0,0", properties { "collision", "solid" },
        'offsetx="5" offsety="-3"'))
      assert.equal("- -3 -3 -", floors(map, "4, 6, 20, 22"))
    end)

    it("only if it is orthogonal", function()
      refused(tmx(tileset() .. layer("1", properties { "collision", "solid" }),
        'orientation="isometric" width="1" height="1"'), "only orthogonal maps have tile collision")
    end)
  end)

  describe("spawns objects", function()
    it("at their centres, with their sizes", function()
      local map = tmx(tileset '<tile id="1" class="Zone"/>' .. objects(
        '<object id="1" name="box" type="Zone" x="10" y="20" width="6" height="8"/>',
        '<object id="2" name="tile" gid="2" x="10" y="20" width="32" height="16"/>',
        '<object id="3" name="spot" class="Zone" x="1" y="2"><point/></object>'))
      assert.equal("13 24 6\n26 12 32\n1 2 32",
        (play(map, [[for _, name in ipairs { "box", "tile", "spot" } do
        local x, y = world.find(name):position()
        print(("%g %g %g"):format(x, y, world.find(name):get("Trigger").width)) end]])))
    end)

    it("with properties of every type", function()
      local map = tmx(objects('<object id="1" name="a" type="Zone" x="10" y="10">' .. properties(
        { "Probe.count", 7, "int" }, { "Probe.on", "true", "bool" },
          { "Probe.color", "#80112233", "color" },
        { "Probe.image", "../assets/set.bmp", "file" }, { "Probe.target", 2, "object" },
        { "Probe.route", 3, "object" }, { "tags", "odd" },
          { "my own", "ignored" }):gsub("</properties>", [[
          <property name="Probe.text">two
lines</property>
          <property name="Probe.words" type="list"><item value="x y"/><item value="z"/></property>
          <property name="Trigger" type="class"><properties>
            <property name="width" type="float" value="4.5"/></properties></property>%0]])
              .. "</object>",
        '<object id="2" x="5" y="6"/>',
          '<object id="3" x="20" y="10"><polyline points="0,0 5,-5"/></object>'))
      assert.equal("7 true 11223380 set.bmp 5,6 15,-5 two|lines x y|z 4.5 true", (play(map, [[
        local actor = world.find("a")
        local p = actor:get("Probe")
        print(("%g"):format(p.count), p.on, ("%08x"):format(p.color), p.image,
          ("%g,%g"):format(p.target:position()), ("%g,%g"):format(p.route[2].x, p.route[2].y),
          p.text:gsub("\n", "|"), table.concat(p.words, "|"), actor:get("Trigger").width,
            actor:has_tag("odd"))]],
        { ["assets/set.bmp"] = SHEET })))
    end)

    it("from templates, which they override", function()
      local map = tmx(objects('<object id="1" template="t/a.tx" x="0" y="16" width="4">'
        .. properties { "Probe.count", 3 } .. "</object>"))
      assert.equal("Zone 3 kept 2 8", (play(map, [[local actor = world.find("made")
        local p = actor:get("Probe")
        print(("%s %g %s %g %g"):format(actor:type(), p.count, p.text, actor:position()))]], {
        ["levels/t/a.tx"] = '<template><tileset firstgid="5" source="..\\SET.tsx"/>'
          .. '<object name="made" type="Zone" gid="6" width="16" height="16">'
          .. properties({ "Probe.count", 2 }, { "Probe.text", "kept" }) .. "</object></template>",
        ["levels/set.tsx"] = tileset(),
      })))
    end)

    it("of an unknown class as plain actors, with one warning", function()
      local out, err = play(tmx(objects('<object id="1" type="Odd"/>',
        '<object id="2" type="Odd"/>',
        '<object id="3" name="door"/>', '<object id="4"/>')), "print(world.count())")
      assert.equal("3", out)
      assert.equal(1, select(2, err:gsub("warning", "")), err)
    end)
  end)

  it("plays from outside the game, and reloads when its tileset is edited", function()
    local outside = harness.folder {
      ["art/set.bmp"] = SHEET,
      ["sets/set.tsx"] = tileset(properties { "collision", "solid" }),
      ["maps/a.tmx"] = tmx('<tileset firstgid="1" source="../sets/set.tsx"/>'
        .. layer("1,0,0,0,0,0,0,0")),
    }
    local running <close> = harness.start { harness.folder(game(tmx "")), "--headless", "--level",
      outside .. "/maps/a.tmx" }
    running:wait_until("physics.tile_at(1, 1)", "solid")
    harness.edit(outside .. "/sets/set.tsx", "solid", "deadly")
    running:wait_until("physics.tile_at(1, 1)", "deadly")
  end)

  describe("refuses", function()
    local function packed(bytes, compression)
      return tmx(tileset() .. ('<layer><data encoding="base64" compression="%s">%s</data></layer>')
        :format(compression or "zlib", files.base64(bytes)))
    end

    it("missing files, naming who asked", function()
      refused(tmx '<tileset firstgid="1" source="gone.tsx"/>',
        "a.tmx:2: error: cannot find the tileset 'gone.tsx'")
      refused(tmx '<tileset firstgid="1" source="b.tsx"/>',
        "b.tsx:2: error: cannot find the image 'gone.png'",
        { ["levels/b.tsx"] = '<tileset>\n<image source="gone.png"/></tileset>' })
      refused(tmx(objects '<object template="gone.tx"/>'), "cannot find the template 'gone.tx'")
    end)

    it("data of the wrong size", function()
      refused(tmx(tileset() .. layer "1,1,1"), "holds less than its 4 by 2 cells")
      refused(packed(files.zlib(RAW .. ("\0"):rep(100000))), "holds more than its 4 by 2 cells")
      refused(packed(files.zstd(RAW .. RAW), "zstd"), "holds more than its 4 by 2 cells")
      refused(packed(files.zlib(RAW):sub(1, 8)), "is cut short")
      refused(packed("not zlib at all"), "is damaged")
      refused(tmx(layer "1", 'width="9000000" height="9000000"'), "is too large")
    end)

    it("collision past the limits", function()
      local solid = properties { "collision", "solid" }
      refused(tmx(objects(solid, '<object x="-5e8" width="1e9" height="1e9"/>')), "too large")
      local polygon = '<object><polygon points="' .. ("1,2 "):rep(2001) .. '"/></object>'
      refused(tmx(objects(solid, polygon)),
        "a.tmx:3: error: a polygon that collides can have at most 2000 points")
    end)

    it("what makes no sense", function()
      refused(tmx(layer "0,0,0,0,\n0,x,0,0"), "a.tmx:3: error: the tile data has 'x,0,0'")
      refused(tmx(layer "1,0,0,0,0,0,0,0"), "tile 1 is in no tileset")
      refused(packed(RAW, "lzma"), "'compression' must be none, zlib, gzip or zstd, not 'lzma'")
      refused(tmx(objects('<object type="Zone">' .. properties { "Probe.target", 9, "object" }
        .. "</object>")),
        "refers to object 9")
      refused(tmx(objects '<object template="a.tx"/>'), "a cycle of templates", {
        ["levels/a.tx"] = '<template><object template="b.tx"/></template>',
        ["levels/b.tx"] = '<template><object template="a.tx"/></template>',
      })
    end)
  end)
end)
