local files = require "level_files"

local ACTORS = [[<Actors>
  <Actor type="Post"><Mover width="8" height="20" gravity_scale="0"/></Actor>
  <Actor type="Dot"><Position x="7" y="9"/></Actor>
</Actors>]]

local function play(level, lua, more)
  local game = { ["actors/a.xml"] = ACTORS, ["levels/a.xml"] = level }
  for path, bytes in pairs(more or {}) do game[path] = bytes end
  return files.play(game, "levels/a.xml", lua)
end

-- Frame n of the sheet is filled with the colour 0x0000nn.
local SHEET = files.bmp(24 * 4, 4, function(x) return x // 4 + 1 end)

local function frames(pixel, columns, rows)
  local found = {}
  for row = 0, rows - 1 do
    for column = 0, columns - 1 do
      found[#found + 1] = tonumber(pixel(column * 4 + 1, row * 4 + 1):sub(1, 6), 16)
    end
  end
  return table.concat(found, " ")
end

describe("an XML level", function()
  it("collides as its rows say, whatever their line ends and comments", function()
    local rows = "\r\n #=H <!-- x -->\r\n\r\n\t^/\\.\r\n"
    local result = play('<Level><Tiles size="10">' .. rows .. "</Tiles></Level>", [[
      for y = 5, 15, 10 do for x = 5, 35, 10 do print(physics.tile_at(x, y)) end end]])
    assert.equal("solid one_way ladder empty deadly slope_up slope_down empty",
      (result.out:gsub("\n", " ")), result.err)
  end)

  it("places actors by Spawn and by Key", function()
    local result = play([[<Level gravity="12">
      <Key char="p" spawn="Post" name="post" align="floor" tags="tall"><Mover width="3"/></Key>
      <Tiles size="16"><Key char="d" spawn="Dot" name="dot" offset_x="1" collision="ladder"/>
        .d
        p.
      </Tiles>
      <Spawn type="Dot" name="half" y="50"/>
    </Level>]], [[
      for _, name in ipairs { "post", "dot", "half" } do
        print(("%g,%g"):format(world.find(name):position()))
      end
      local post = world.find("post")
      print(post:has_tag("tall"), post:get("Mover").width == 3, physics.tile_at(20, 4),
        world.gravity == 12)]])
    assert.equal("8,22\n25,8\n7,50\ntrue true ladder true", result.out, result.err)
  end)

  it("does not collide with decoration", function()
    local result = play('<Level><Tiles decoration="true">##</Tiles><Tiles>.#</Tiles></Level>',
      "print(physics.tile_at(5, 5), physics.tile_at(40, 5))")
    assert.equal("empty solid", result.out, result.err)
  end)

  it("takes a patch's spawns and removals", function()
    local result = play('<Level><Spawn type="Dot" name="old"/><Spawn type="Dot"/></Level>',
      'print(world.find("old"), world.count(), world.find("new"):type())', {
        ["actors/b.xml"] = [[<Patch level="levels/a.xml">
          <Remove name="old"/><Spawn type="Post" name="new"/></Patch>]],
      })
    assert.equal("nil 2 Post", result.out, result.err)
  end)

  it("reports every mistake with its line, and loads the rest", function()
    local result = play([[<Level gravity="down">
      <Tiles>
        ##
        #?
      </Tiles>
      <Tiles size="8">#</Tiles>
      <Spwan type="Dot"/>
      <Spawn type="Dot" x="1e99"/>
      <Spawn type="Dot" name="fine"/>
    </Level>]], 'print(world.count(), physics.tile_at(1, 1))')
    assert.equal("1 solid", result.out)
    for _, message in ipairs {
      "a.xml:1: error: 'gravity' must be a number, not 'down'",
      "a.xml:4: error: '?' in column 2 is not a tile",
      "a.xml:6: error: tiles that collide must match the size of those on line 2",
      "did you mean 'Spawn'?",
      "a.xml:8: error: 'x' must be from",
    } do
      assert.matches(message, result.err, 1, true)
    end
  end)

  it("picks each tile's frame by its neighbours, and again after set_tile", function()
    local game = {
      ["game.xml"] = '<Game id="a" width="64" height="64" background="black"/>',
      ["assets/set@4x4.bmp"] = SHEET,
      ["levels/a.xml"] = [[<Level><Key char="k" frame="7"/><Tiles size="4" tileset="set">
        .k..H
        ./\HH
        .##=^
        .....
      </Tiles></Level>]],
    }
    assert.equal("0 7 0 0 18 0 20 21 24 18 0 22 23 17 19",
      frames(files.render(game, "levels/a.xml"), 5, 3))
    local pixel = files.screenshot(game, "levels/a.xml", [[camera.cut(32, 32)
      physics.set_tile(5, 5, "solid") physics.set_tile(9, 5, "empty")]])
    assert.equal("0 7 0 0 18 0 5 0 24 18 0 4 9 17 19", frames(pixel, 5, 3))
  end)
end)
