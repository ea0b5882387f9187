-- Tile art that scripts change, in each format, through saves, edits, replays and rewinds.
local files = require "level_files"
local harness = require "harness"

local RED, GREEN, BLUE = "ff0000ff", "00ff00ff", "0000ffff"

local function sheet()
  local path = harness.temporary(".png")
  harness.exec { "convert", "-size", "16x16", "xc:#f00", "xc:#0f0", "xc:#00f", "+append", path }
  return harness.read(path)
end

local GAME = {
  ["game.xml"] = '<Game id="painted" width="64" height="32" start="levels/a.xml"/>',
  ["assets/set@16x16.png"] = sheet(),
  ["levels/a.xml"] = [[<Level background="#000"><Key char="r" frame="1"/>
    <Tiles name="back" size="16" tileset="set" decoration="true">
      r...
      ....
    </Tiles>
    <Tiles name="walls" size="16" tileset="set">
      ....
      =#.H
    </Tiles></Level>]],
  ["levels/b.tmx"] = files.tmx [[
    <tileset firstgid="5" tilewidth="16" tileheight="16"><image source="../assets/set@16x16.png"/>
      <tile id="2"><animation><frame tileid="1" duration="9000"/></animation></tile></tileset>
    <layer name="back"><data encoding="csv">5,0,0,0,0,0,0,0</data></layer>]],
  ["levels/iso.tmx"] = files.tmx('<layer><data encoding="csv">0,0,0,0,0,0,0,0</data></layer>',
    'orientation="isometric" width="4" height="2"'),
}

local function printed(level, lua, options)
  local result = files.play(GAME, level, lua, options)
  assert.equal("", result.err)
  return result.out
end

describe("tiles", function()
  it("reads frames and kinds, by a layer's name or number", function()
    assert.equal("1 nil one_way ladder nil 0 0 3 1", printed("levels/a.xml", [[print(
      tiles.get("back", 0, 0), tiles.get(1, 1, 0), tiles.get(2, 0, 1), tiles.get("Walls", 3, 1),
      tiles.get(1, -1, 9), tiles.range(1))]]))
  end)

  it("draws what was set", function()
    local at = files.screenshot(GAME, "levels/a.xml",
      'tiles.set("back", 1, 0, 3) tiles.set("back", 0, 0, nil) tiles.set("walls", 1, 1, 2)')
    assert.same({ "000000ff", BLUE, GREEN }, { at(8, 8), at(24, 8), at(24, 24) })
  end)

  it("draws a Tiled tile that the map did not use, with its animation", function()
    local at = files.screenshot(GAME, "levels/b.tmx", 'tiles.set(1, 1, 0, 6) tiles.set(1, 2, 0, 7)')
    assert.same({ RED, GREEN, GREEN }, { at(8, 8), at(24, 8), at(40, 8) })
    assert.equal("2147483654", printed("levels/b.tmx",
      "tiles.set(1, 1, 0, 6 | 0x80000000) print(tiles.get(1, 1, 0))"))
  end)

  it("leaves collision alone unless it is given, and gives way to physics.set_tile", function()
    assert.equal("solid\ndeadly 3\nladder", printed("levels/a.xml", [[
      tiles.set(2, 1, 1, nil) print(physics.tile_at(24, 24))
      tiles.set(2, 1, 1, 3, "deadly") print(physics.tile_at(24, 24), tiles.get(2, 1, 1))
      physics.set_tile(24, 24, "ladder") print(tiles.get(2, 1, 1))]]))
  end)

  it("finds each cell from its centre, and none outside", function()
    for _, level in ipairs { "levels/a.xml", "levels/iso.tmx" } do
      assert.equal("nil", printed(level, [[
        for column = 0, 3 do for row = 0, 1 do
          local x, y = tiles.position(1, column, row)
          local found_column, found_row = tiles.cell_at(1, x + 3, y - 3)
          assert(found_column == column and found_row == row)
        end end
        print(tiles.cell_at(1, -1, 3))]]))
    end
    assert.equal("1 1", printed("levels/a.xml", "print(tiles.cell_at(1, 16, 16))"))
  end)

  it("names a wrong layer or frame", function()
    for lua, cause in pairs {
      ['tiles.get("wals", 0, 0)'] = "did you mean 'walls'",
      ["tiles.get(3, 0, 0)"] = "it has 2",
      ["tiles.set(1, 0, 0, 4)"] = "no tileset with a tile 4",
      ["tiles.set(1, 0, 0)"] = "value expected",
    } do
      assert.matches(cause, files.play(GAME, "levels/a.xml", lua).err, 1, true)
    end
  end)

  it("are saved, and follow rows that are put in, but for cells that an edit changes", function()
    local folder, save = harness.folder(GAME), harness.temporary()
    local game <close> = harness.start { folder, "--headless" }
    game:ask('tiles.set("back", 0, 0, 2), tiles.set("back", 2, 1, 3), tiles.set("back", 3, 1, 3)')
    harness.troupe { folder, "--headless", "--ticks", 1, "--eval", 'tiles.set("back", 2, 1, 3)',
      "--save", save }
    harness.write(folder .. "/levels/a.xml", (GAME["levels/a.xml"]
      :gsub("r%.%.%.%s+%.%.%.%.", "....\nr...\n...r"):gsub("=#", "....\n=#")))
    game:wait_until("select(4, tiles.range(1))", "2")
    assert.equal("3\t1", game:ask("tiles.get(1, 2, 2), tiles.get(1, 3, 2)"))
    assert.equal("3\n", harness.troupe { folder, "--headless", "--load", save, "--ticks", 1,
      "--eval", "print(tiles.get(1, 2, 2))" }.out)
  end)
end)

describe("a world made by script", function()
  local game = {
    ["game.xml"] = '<Game id="made"><Global type="Maker"/></Game>',
    ["assets/set@16x16.png"] = GAME["assets/set@16x16.png"],
    ["actors/maker.xml"] = '<Actor type="Maker"><Maker/></Actor>',
    ["scripts/maker.lua"] = [[
      local Maker = component "Maker" {}
      function Maker:update()
        if world.tick() % 50 == 1 then
          world.load_level(('<Level><Tiles tileset="set">%s</Tiles></Level>')
            :format(("#"):rep(math.random(20, 90))))
          world.time_scale = math.random(1, 20) / 10
        else
          tiles.set(1, math.random(0, 19), 0, math.random(3))
        end
        local row = {}
        for i = 1, 20 do row[i] = world.tick() > 1 and tiles.get(1, i - 1, 0) or 0 end
        SEEN = SEEN or {}
        SEEN[world.tick()] = table.concat(row, " ")
      end]],
  }

  it("goes on the same in a replay and after a load", function()
    local folder, recording, save = harness.folder(game), harness.temporary(), harness.temporary()
    local function hash(...)
      local result = harness.troupe { folder, "--headless", "--hash", ... }
      assert.equal("", result.err)
      return result.out
    end
    local played = hash("--ticks", 180, "--seed", 4, "--record", recording)
    assert.equal(played, hash("--replay", recording))
    hash("--ticks", 120, "--seed", 4, "--save", save)
    assert.equal(played, hash("--load", save, "--ticks", 60))
    assert.are_not.equal(played, hash("--ticks", 180, "--seed", 5))
  end)

  it("comes back as it was in a rewind", function()
    local running <close> = harness.start { harness.folder(game), "--headless" }
    running:wait_until("world.tick() > 110", "true")
    assert.equal("true", running:ask("SEEN[40] ~= SEEN[110]"))
    local seen = running:ask("SEEN[40]")
    running:ask("rewind((world.tick() - 35) / 60)")
    running:wait_until("world.tick() > 41", "true")
    assert.equal(seen, running:ask("SEEN[40]"))
  end)
end)
