-- Painting terrains, growing levels and patching a map's tiles, from the console.
local harness = require "harness"

local MAP = [[
<map version="1.10" orientation="orthogonal" width="%d" height="%d" tilewidth="10" tileheight="10"
     nextlayerid="4" nextobjectid="2">
 <tileset firstgid="1" name="t" tilewidth="10" tileheight="10" tilecount="256" columns="16">
  <image source="t.png" width="160" height="160"/>
  <tile id="1"><properties><property name="collision" value="one_way"/></properties></tile>
  %s
 </tileset>
 <layer id="1" name="ground"><data encoding="csv">%s</data></layer>
 <layer id="2" name="art"><data encoding="csv">%s</data></layer>
 <objectgroup id="3" name="cast"><object id="1" name="gus" x="15" y="5"/></objectgroup>
</map>
]]

local function map_of(columns, rows, sets, number)
  local function cells(each) return (each .. ","):rep(columns * rows):sub(1, -2) end
  return MAP:format(columns, rows, sets or "", cells(number or 0), cells(0))
end

local function make_game(level)
  local path = level:find("<map") and "levels/one.tmx" or "levels/one.xml"
  local folder = harness.folder {
    ["game.xml"] = ('<Game id="moor" start="%s"/>'):format(path),
    ["actors/post.xml"] = '<Actor type="Post" tags="post"/>',
    [path] = level,
  }
  harness.exec { "convert", "-size", "160x160", "xc:red", folder .. "/levels/t.png" }
  return folder, folder .. "/" .. path
end

local function play(folder, mod)
  return harness.start { folder, "--headless", mod and "--mod", mod }
end

local function run(game, statements)
  assert.equal("done",
    game:ask(("select(2, pcall(function() %s end)) or 'done'"):format(statements)))
end

--- Tiled's own reading of the map's first layer, as rows of tile ids; -1 is an empty cell.
local function rows_by_tiled(path)
  local csv = harness.temporary(".csv")
  local result = harness.exec({ "tiled", "--export-map", "csv", path, csv },
    { env = { QT_QPA_PLATFORM = "offscreen" } })
  assert.equal(0, result.status, result.err)
  return (harness.read((csv:gsub("%.csv$", "_ground.csv"))):gsub("\n", " "))
end

local function first_layer(path)
  local numbers = {}
  for number in harness.read(path):match("<data.->(.-)<"):gmatch("%d+") do
    numbers[#numbers + 1] = tonumber(number)
  end
  return numbers
end

--- A terrain set with a tile for each list of eight colours. Tile 1 is the first.
local function terrain_set(type, names, tiles)
  local lines = {}
  for _, name in ipairs(names) do lines[#lines + 1] = ('<wangcolor name="%s"/>'):format(name) end
  for i, colors in ipairs(tiles) do
    lines[#lines + 1] =
      ('<wangtile tileid="%d" wangid="%s"/>'):format(i - 1, table.concat(colors, ","))
  end
  return ('<wangsets><wangset type="%s">%s</wangset></wangsets>'):format(type, table.concat(lines))
end

--- Adds every way to give those sides, counted clockwise from the top, one of two colours.
local function add_mixtures(tiles, sides, first, second)
  for bits = 0, (1 << #sides) - 1 do
    local colors = { 0, 0, 0, 0, 0, 0, 0, 0 }
    for i, side in ipairs(sides) do colors[side] = bits >> (i - 1) & 1 == 0 and first or second end
    tiles[#tiles + 1] = colors
  end
  return tiles
end

local EDGES, CORNERS = { 1, 3, 5, 7 }, { 2, 4, 6, 8 }
local STEPS = { { 0, -1 }, { 1, -1 }, { 1, 0 }, { 1, 1 }, { 0, 1 }, { -1, 1 }, { -1, 0 },
  { -1, -1 } }
local SIDE = 12

describe("a terrain", function()
  local function colors_in(path, tiles)
    local numbers = first_layer(path)
    return function(column, row)
      return tiles[numbers[row * SIDE + column + 1]] or { 0, 0, 0, 0, 0, 0, 0, 0 }
    end
  end

  local function stroke(command, column, row, name)
    return ("edit.%s_terrain(%d, %d, '%s', 'ground') "):format(command, column * 10, row * 10, name)
  end

  it("of corners meets its neighbours, through a third where it has no tiles for that", function()
    local tiles = add_mixtures(add_mixtures({}, CORNERS, 1, 2), CORNERS, 1, 3)
    local folder, path =
      make_game(map_of(SIDE, SIDE, terrain_set("corner", { "Sand", "Moss", "Sea" }, tiles), 1))
    local game <close> = play(folder)
    math.randomseed(1)
    for _ = 1, 25 do
      local column, row, color =
        math.random(0, SIDE - 1), math.random(0, SIDE - 1), math.random(2, 3)
      run(game, stroke("paint", column, row, color == 2 and "Moss" or "Sea") .. "edit.save()")
      local at = colors_in(path, tiles)
      assert.same({ 0, color, 0, color, 0, color, 0, color }, at(column, row))
      for i = 0, (SIDE - 1) * (SIDE - 1) - 1 do
        local x, y = i % (SIDE - 1), i // (SIDE - 1)
        local corner = at(x, y)[4]
        assert.same({ corner, corner, corner },
          { at(x + 1, y)[6], at(x, y + 1)[2], at(x + 1, y + 1)[8] })
      end
    end
  end)

  for type, sides in pairs { edge = EDGES, mixed = { 1, 2, 3, 4, 5, 6, 7, 8 } } do
    it("of type " .. type .. " lies in the painted cells alone, and joins them up", function()
      local tiles = add_mixtures({}, sides, 0, 1)
      local folder, path = make_game(map_of(SIDE, SIDE, terrain_set(type, { "Rock" }, tiles)))
      local game <close> = play(folder)
      local painted, edits = {}, {}
      math.randomseed(2)
      for i = 1, 90 do
        local column, row, paints = math.random(1, 7), math.random(1, 7), math.random(4) > 1
        painted[row * SIDE + column] = paints
        edits[i] = stroke(paints and "paint" or "erase", column, row, "Rock")
      end
      run(game, table.concat(edits) .. "edit.save()")
      local at, numbers = colors_in(path, tiles), first_layer(path)
      for i = 0, SIDE * SIDE - 1 do
        assert.equal(painted[i] or false, numbers[i + 1] ~= 0)
        local function has(side)
          local step = STEPS[(side - 1) % 8 + 1]
          return painted[i + step[2] * SIDE + step[1]]
        end
        local is_joined = painted[i] and (has(1) or has(3) or has(5) or has(7))
        for _, side in ipairs(is_joined and sides or {}) do
          local joins = has(side) and (side % 2 == 1 or (has(side - 1) and has(side + 1)))
          assert.equal(joins and 1 or 0, at(i % SIDE, i // SIDE)[side])
        end
      end
    end)
  end

  it("turns and flips tiles where the tileset allows it", function()
    local sets = '<transformations rotate="1"/>'
      .. terrain_set("edge", { "Road" }, { { 1, 0, 0, 0, 0, 0, 0, 0 }, { 1, 0, 0, 0, 1, 0, 0, 0 } })
    local folder, path = make_game(map_of(3, 1, sets))
    local game <close> = play(folder)
    run(game, "for x = 0, 20, 10 do edit.paint_terrain(x, 0, 'road', 'ground') end edit.save()")
    local numbers = first_layer(path)
    local TURNED_RIGHT, TURNED_LEFT = 0xa0000000, 0x60000000
    assert.same({ TURNED_RIGHT | 1, 0x20000002, TURNED_LEFT | 1 },
      { numbers[1], numbers[2] & 0x2fffffff, numbers[3] })
    assert.matches("did you mean 'Road'", game:ask("pcall(edit.paint_terrain, 0, 0, 'Rood')"))
  end)
end)

describe("painting beyond the edge", function()
  it("grows an XML level to the left and up, and nothing in it moves", function()
    local folder, path = make_game('<Level><Key char="p" spawn="Post" name="pat"/>\n'
      .. '<Tiles size="10">\n  .p\n  ##\n</Tiles>'
      .. '<Spawn type="Post" name="gus" x="5" y="5"/></Level>')
    local game <close> = play(folder)
    run(game, "pat = world.find('pat')")
    run(game, "edit.paint(-15, -5, '=') edit.paint(25, -15, '#') edit.save()")
    assert.matches('<Tiles size="10" column="-2" row="-2">\n  ....#\n  =...\n  ...p\n  ..##\n</',
      harness.read(path), 1, true)
    local FACTS = "physics.tile_at(-15, -5), physics.tile_at(5, 15), world.find('gus'):position()"
    assert.equal("one_way\tsolid\t5.0\t5.0", game:ask(FACTS))
    assert.equal("15.0\t5.0", game:ask("pat:position()"))
    local again <close> = play(folder)
    assert.equal(game:ask(FACTS), again:ask(FACTS))
  end)

  it("resizes a finite Tiled map as Tiled would", function()
    local folder, path = make_game(map_of(2, 1, nil, 2))
    local game <close> = play(folder)
    run(game, "edit.paint(25, 15, 3, 'ground') edit.paint(-5, -5, 4, 'ground') edit.save()")
    assert.equal("one_way\t25.0\t15.0",
      game:ask("physics.tile_at(25, 15), world.find('gus'):position()"))
    if not harness.has_program("tiled") then return pending("Tiled is not installed") end
    assert.equal("3,-1,-1,-1 -1,1,1,-1 -1,-1,-1,2 ", rows_by_tiled(path))
  end)
end)

describe("a map in JSON", function()
  it("is not written back, and says so, but takes a mod's patch", function()
    local folder = make_game(map_of(1, 1))
    harness.write(folder .. "/game.xml", '<Game id="moor" start="levels/two.tmj"/>')
    harness.write(folder .. "/levels/two.tmj", [[{ "type": "map", "orientation": "orthogonal",
      "width": 2, "height": 1, "tilewidth": 10, "tileheight": 10,
      "tilesets": [{ "firstgid": 1, "image": "t.png", "tilewidth": 10, "tileheight": 10 }],
      "layers": [{ "type": "tilelayer", "name": "art", "width": 2, "height": 1, "data": [0, 0] }]
    }]])
    local game <close> = play(folder)
    for _, call in ipairs { "edit.paint, 5, 5, 1", "edit.place, 'Post', 5, 5" } do
      assert.matches("only XML levels and .tmx maps are written back; change levels/two.tmj",
        game:ask("pcall(" .. call .. ")"), 1, true)
    end
    local modded <close> = play(folder, harness.folder { ["mod.xml"] = '<Mod id="peat"/>' })
    run(modded, "edit.paint(15, 5, 9) edit.place('Post', 5, 5)")
    assert.equal("9\t1", modded:ask("tiles.get('art', 1, 0), #world.tagged('post')"))
  end)
end)

describe("a patch's tiles by number", function()
  it("are what a mod's painting of a map becomes, and collide as the map's own", function()
    local folder, path = make_game(map_of(4, 2))
    local mod = harness.folder { ["mod.xml"] = '<Mod id="peat"/>' }
    local game <close> = play(folder, mod)
    run(game, "edit.paint(5, 5, 0x80000007, 'art') edit.paint(25, 15, 2, 'art') edit.save()")
    assert.matches('<Tiles column="0" row="0" layer="art" encoding="csv">'
      .. '%s+2147483655%s+%?,%?,2%s+<',
      harness.read(mod .. "/actors/peat_patches.xml"))
    assert.equal(map_of(4, 2), harness.read(path))
    local again <close> = play(folder, mod)
    assert.equal("one_way\t" .. 0x80000007,
      again:ask("physics.tile_at(25, 15), (tiles.get('art', 0, 0))"))
  end)

  it("are checked", function()
    for tiles, cause in pairs {
      ['layer="art">1,x'] = "'x' is neither a tile's number nor ?",
      ['layer="art">1,1,1'] = "the layer has no cell at 2,0",
      ['layer="arp">1'] = "did you mean 'art'",
      [">1"] = "need a 'layer'",
    } do
      local folder = make_game(map_of(2, 1))
      harness.write(folder .. "/actors/patch.xml", '<Patch level="levels/one.tmx">\n'
        .. '<Tiles column="0" row="0" encoding="csv" ' .. tiles .. "</Tiles></Patch>")
      local result = harness.exec { harness.binary, "check", folder }
      assert.matches("actors/patch.xml:2: ", result.err, 1, true)
      assert.matches(cause, result.err, 1, true)
    end
  end)
end)
