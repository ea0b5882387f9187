-- The console's `edit` commands, and what they leave in the files.
local harness = require "harness"

local ACTORS = [[
<Actors>
  <Actor type="Beast"><Stats max='2'/></Actor> <!-- the parent -->
  <Actor type="Crab" parent="Beast"/>
  <Actor type="Gull" parent="Beast"/>
</Actors>
]]

local LEVEL = [[
<Level>
  <Key char="c" spawn="Crab"/>
  <Key char="&amp;" collision="solid"/>
  <Tiles size="10">
    ........
    .c....c. <!-- two crabs -->
    ........
    ##&amp;#####
  </Tiles>
  <Tiles size="10" decoration="true" name="back">
    ..
  </Tiles>
  <Spawn type="Gull" name="gus"   x='20' y="5"/>
  <Spawn type="Gull" x="50" y="5"/><Spawn type="Gull" x="60" y="5"/>
</Level>
]]

local MAP = [[
<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="4" height="2" tilewidth="10" tileheight="10"
     infinite="%d" nextlayerid="3" nextobjectid="2">
 <tileset firstgid="1" name="t" tilewidth="10" tileheight="10" tilecount="2" columns="2">
  <image source="t.png" width="20" height="10"/>
  <tile id="0"><properties><property name="collision" value="solid"/></properties></tile>
  <wangsets><wangset type="edge"><wangcolor name="Rock"/>
   <wangtile tileid="0" wangid="0,0,1,0,0,0,0,0"/><wangtile tileid="1" wangid="0,0,0,0,0,0,1,0"/>
  </wangset></wangsets>
 </tileset>
 <layer id="1" name="ground" width="4" height="2">
  %s
 </layer>
 <objectgroup id="2" name="cast" offsetx="3">
  <object id="1" name="gus" type="Gull" x="10" y="2" width="4" height="4"/>
 </objectgroup>
</map>
]]

local CSV = "\n0,0,0,0,\n0,0,0,0\n"
local BLANK = ("A"):rep(43) .. "="
local function base64(compression, text)
  return ('<data encoding="base64" compression="%s">\n   %s\n  </data>'):format(compression, text)
end
local MAPS = {
  csv = MAP:format(0, '<data encoding="csv">' .. CSV .. "</data>"),
  elements = MAP:format(0, "<data>" .. ("<tile/>"):rep(8) .. "</data>"),
  base64 = MAP:format(0, '<data encoding="base64">' .. BLANK .. "</data>"),
  zlib = MAP:format(0, base64("zlib", "eJxjYMAPAAAgAAE=")),
  gzip = MAP:format(0, base64("gzip", "H4sIAAAAAAACA2NgwA8ArVUKGSAAAAA=")),
  zstd = MAP:format(0, base64("zstd", "KLUv/SAgAwEAAA==")),
  chunks = MAP:format(1,
    '<data encoding="csv"><chunk x="0" y="0" width="4" height="2">' .. CSV .. "</chunk></data>"),
}

local function make_game(level)
  local path = level:find("<map") and "levels/one.tmx" or "levels/one.xml"
  local folder = harness.folder {
    ["game.xml"] = ('<Game id="shore" start="%s"/>'):format(path),
    ["actors/cast.xml"] = ACTORS,
    ["scripts/stats.lua"] = 'component "Stats" { props = { max = 1, title = "", '
      .. "friend = prop.actor() } }",
    [path] = level,
  }
  harness.exec { "convert", "-size", "20x10", "xc:red", folder .. "/levels/t.png" }
  return folder, folder .. "/" .. path
end

local function make_mod()
  return harness.folder { ["mod.xml"] = '<Mod id="tide"/>' }
end

local function play(folder, mod)
  local game = harness.start { folder, "--headless", mod and "--mod", mod }
  game:ask("'started'")
  return game
end

--- Runs statements, and gives their error if there is one.
local function try(game, statements)
  return game:ask(("select(2, pcall(function() %s end)) or 'done'"):format(statements))
end

local function run(game, statements)
  assert.equal("done", try(game, statements))
end

--- Every actor and every cell, in a form that does not depend on the order of spawning.
local CENSUS = [[(function()
  local lines = {}
  for _, actor in ipairs(world.with("Stats")) do
    local x, y = actor:position()
    lines[#lines + 1] = ("%s %g,%g %g"):format(actor:type(), x, y, actor:get("Stats").max)
  end
  table.sort(lines)
  for y = -15, 55, 10 do
    for x = -15, 95, 10 do
      if physics.tile_at(x, y) == "solid" or physics.tile_at(x, y) == "one_way" then
        lines[#lines + 1] = x .. "," .. y
      end
    end
  end
  return table.concat(lines, "; ")
end)()]]
CENSUS = CENSUS:gsub("\n", " ")

--- Random edits may remove an actor that another links to.
local function without_broken_links(messages)
  return (messages:gsub("[^\n]*no actor is called[^\n]*\n", ""))
end

local function census_of_files(folder, mod)
  local game <close> = play(folder, mod)
  local census = game:ask(CENSUS)
  assert.equal("", without_broken_links(game:err()))
  return census
end

local function replaced(text, ...)
  local changes = { ... }
  for i = 1, #changes, 2 do
    local first, last = assert(text:find(changes[i], 1, true))
    text = text:sub(1, first - 1) .. changes[i + 1] .. text:sub(last + 1)
  end
  return text
end

describe("an edit", function()
  it("shows at once, reaches the disk when it is saved, and changes no other byte", function()
    local folder, path = make_game(LEVEL)
    local game <close> = play(folder)
    run(game, "edit.move(world.find('gus'), 25, 5) edit.paint(35, 5, '#') edit.paint(35, 35, '.')")
    run(game, "edit.remove(world.with('Stats')[5]) edit.remove(world.with('Stats')[2])")
    run(game, "edit.paint(35, 15, '#', 'back')")
    assert.equal("70.0\t5.0", game:ask("edit.place('crab', 70, 5):position()"))
    assert.equal("solid", game:ask("physics.tile_at(35, 5)"))
    assert.equal("levels/one.xml", game:ask("edit.unsaved()"))
    assert.equal(LEVEL, harness.read(path))
    run(game, "edit.save()")
    local id = assert(harness.read(path):match('id="(%x+)"'))
    assert.equal(replaced(LEVEL, "x='20'", "x='25'", "........", "...#....", "&amp;#####",
      "&amp;.####", ".c....c.", ".c......", "    ..\n", "    ..\n    ...#\n",
      '<Spawn type="Gull" x="60" y="5"/>',
      ('\n  <Spawn type="Crab" x="70" y="5" id="%s"/>'):format(id)),
      harness.read(path))
    assert.equal(game:ask(CENSUS), census_of_files(folder))
  end)

  it("of a prototype leaves its parent and its siblings alone", function()
    local folder = make_game(LEVEL)
    local game <close> = play(folder)
    run(game, "edit.set('Crab', 'Stats.max', 7) edit.save()")
    assert.matches("^Crab 15,15 7; Crab 65,15 7; Gull 20,5 2;", game:ask(CENSUS))
    assert.equal(replaced(ACTORS, '"Beast"/>', '"Beast"><Stats max="7"/></Actor>'),
      harness.read(folder .. "/actors/cast.xml"))
  end)

  it("that cannot be made says why, and changes nothing", function()
    local folder = make_game(LEVEL)
    local game <close> = play(folder)
    local before = game:ask(CENSUS)
    for statement, cause in pairs {
      ["edit.place('Crob', 0, 0)"] = "did you mean 'Crab'",
      ["edit.paint(5, 5, 'z')"] = "'z' in column 1 is not a tile",
      ["edit.paint(5, 5, 3)"] = "one character",
      ["edit.paint(1e8, 1e8, '#')"] = "67 million",
      ["edit.paint(5, 5, '#', 'front')"] = "no layer of tiles called 'front'",
      ["edit.set('Crab', 'Stats.mix', 1)"] = "did you mean 'max'",
      ["edit.set('Crab', 'Stats.max', 'many')"] = "number",
      ["edit.set('Crab', 'Stats.title', '\\1')"] = "XML cannot hold",
      ["local a = world.spawn('Crab') a:destroy() edit.remove(a)"] = "is gone",
    } do
      assert.matches(cause, try(game, statement), 1, true)
    end
    assert.equal("false", game:ask("edit.unsaved() or edit.undo()"))
    assert.equal(before, game:ask(CENSUS))
  end)

  it("waits while the level has an error, since its characters may have moved", function()
    local folder, path = make_game(LEVEL)
    local game <close> = play(folder)
    harness.edit(path, "........", "c..z....")
    assert.matches("an error to mend first", try(game, "edit.remove(world.with('Stats')[1])"))
    harness.edit(path, "c..z", "c...")
    run(game, "edit.remove(world.with('Stats')[1]) edit.save()")
    assert.equal(replaced(LEVEL, "........", "c.......", ".c....c.", "......c."),
      harness.read(path))
  end)

  it("works beside a broken script, and not from a function that the game calls", function()
    local folder = make_game(LEVEL)
    harness.write(folder .. "/scripts/broken.lua", "error('oh')")
    local game <close> = play(folder)
    run(game, "for x = 5, 25, 10 do edit.paint(x, 5, '#') end")
    assert.equal("solid", game:ask("physics.tile_at(25, 5)"))
    run(game, "world.with('Stats')[1]:get('Stats'):after(0, function() edit.undo() end)")
    game:wait_for("only a console line itself can edit")
  end)

  it("is not made again by a rewind", function()
    local game <close> = play((make_game(LEVEL)))
    game:wait_until("world.tick() > 10", true)
    local tick = game:ask("world.tick()")
    run(game, "edit.place('Crab', 70, 5)")
    local census = game:ask(CENSUS)
    game:wait_until("world.tick() > 40 + " .. tick, true)
    game:ask("rewind(0.1)")
    assert.equal(census, game:ask(CENSUS))
    assert.equal("true\tfalse", game:ask("edit.undo(), edit.undo()"))
  end)

  it("that was not saved is copied aside when the game is ended from outside", function()
    local folder, path = make_game(LEVEL)
    local game <close> = play(folder)
    run(game, "edit.paint(5, 5, '#')")
    local copy = game:stop().err:match("a copy with them is in (%S+)")
    assert.equal(replaced(LEVEL, "........", "#......."), harness.read(copy))
    assert.equal(LEVEL, harness.read(path))
  end)
end)

describe("another editor's change", function()
  it("is merged if it is in other lines, and is never undone", function()
    local folder, path = make_game(LEVEL)
    local game <close> = play(folder)
    run(game, "edit.paint(5, 5, '#') edit.move(world.find('gus'), 25, 5)")
    local theirs = replaced(LEVEL, "<Level>", "<!-- new -->\n<Level>", "........\n    ##",
      "...#....\n    ##")
    harness.write(path, theirs)
    game:wait_until("physics.tile_at(35, 25)", "solid")
    run(game, "edit.save()")
    assert.equal(replaced(theirs, "........", "#.......", "x='20'", "x='25'"), harness.read(path))
    run(game, "while edit.undo() do end edit.save()")
    assert.equal(theirs, harness.read(path))
  end)

  it("to the same line is left on the disk, until the edits are discarded", function()
    local folder, path = make_game(LEVEL)
    local game <close> = play(folder)
    run(game, "edit.set('Crab', 'Stats.max', 7) edit.move(world.find('gus'), 21, 5)")
    harness.edit(path, "x='20'", "x='30'")
    assert.matches("another program has changed the same part of levels/one.xml",
      try(game, "edit.save()"))
    assert.equal(replaced(LEVEL, "x='20'", "x='30'"), harness.read(path))
    assert.equal(ACTORS, harness.read(folder .. "/actors/cast.xml"))
    run(game, "edit.discard()")
    assert.equal("30.0\t5.0", game:ask("world.find('gus'):position()"))
    assert.equal("nil", game:ask("(edit.unsaved())"))
  end)
end)

describe("in a mod, an edit", function()
  it("becomes the mod's patch", function()
    local folder, path = make_game(LEVEL)
    local mod = make_mod()
    local game <close> = play(folder, mod)
    run(game, "edit.set('Crab', 'Stats.max', 7) edit.remove(world.with('Stats')[2])")
    run(game, "for x = 21, 23 do edit.move(world.find('gus'), x, 5) end")
    run(game, "edit.paint(5, 5, '#') edit.paint(25, 15, '=') edit.save()")
    assert.equal([[
<Actors>
  <Patch type="Crab">
    <Stats max="7"/>
  </Patch>
  <Patch level="levels/one.xml">
    <Remove type="Crab" x="65" y="15" radius="1"/>
    <Change name="gus"><Position x="23" y="5"/></Change>
    <Tiles column="0" row="0">
      #
      ??=
    </Tiles>
  </Patch>
</Actors>
]], harness.read(mod .. "/actors/tide_patches.xml"))
    assert.equal(LEVEL, harness.read(path))
    assert.equal(ACTORS, harness.read(folder .. "/actors/cast.xml"))
    assert.equal(game:ask(CENSUS), census_of_files(folder, mod))
  end)
end)

describe("a Tiled map", function()
  local function picture(path)
    local png = harness.temporary(".png")
    local result = harness.exec({ "tmxrasterizer", "--hide-layer", "cast", path, png },
      { env = { QT_QPA_PLATFORM = "offscreen" } })
    assert.equal(0, result.status, result.err)
    local painted = { "convert", png, "-alpha", "extract", "-trim", "-format", "%wx%h", "info:" }
    return harness.exec(painted).out
  end

  for encoding, map in pairs(MAPS) do
    it("in " .. encoding .. " is written back, and Tiled opens it", function()
      local folder, path = make_game(map)
      local game <close> = play(folder)
      run(game, "edit.paint(15, 15, 1) edit.paint(25, 15, 0x80000001) edit.place('Crab', 30, 4)")
      run(game, "edit.move(world.find('gus'), 8, 8) edit.set(world.find('gus'), 'Stats.max', 9)")
      run(game, "edit.save()")
      assert.equal("Crab 30,4 2; Gull 8,8 9; 15,15; 25,15", census_of_files(folder))
      assert.matches('nextobjectid="3".*<object id="2" type="Crab" x="27"', harness.read(path))
      if not harness.has_program("tmxrasterizer") then return pending("Tiled is not installed") end
      assert.equal("20x10", picture(path))
    end)
  end

  for _, encoding in ipairs { "csv", "base64", "zlib", "gzip", "zstd" } do
    it("of 90,000 cells in " .. encoding .. " keeps each stroke, far apart or undone", function()
      local folder, path = make_game(MAPS[encoding])
      local game <close> = play(folder)
      run(game, "edit.paint(2995, 2995, 1) edit.paint(15, 15, 1) edit.paint(1505, 1505, 1)")
      run(game, "edit.paint(705, 2405, 1) edit.undo() edit.paint(25, 15, 0x80000001)")
      run(game, "edit.paint(15, 15, 0) edit.paint(2985, 1095, 1) edit.save()")
      local reopened <close> = play(folder)
      local solid = reopened:ask("(function() local all = '' for y = 5, 2995, 10 do "
        .. "for x = 5, 2995, 10 do if physics.tile_at(x, y) == 'solid' then "
        .. "all = all .. x .. ',' .. y .. ' ' end end end return all end)()")
      assert.equal("25,15 2985,1095 1505,1505 2995,2995 ", solid)
      if not harness.has_program("tmxrasterizer") then return pending("Tiled is not installed") end
      assert.equal("2980x2990", picture(path))
    end)
  end
end)

describe("a copy", function()
  it("keeps tags, values and components, and gets a name of its own", function()
    local folder, path = make_game(replaced(LEVEL, "</Level>", [[
  <Actor type="Buoy" parent="Beast" name="bob7" tags="red" x="1" y="2">
    <Stats remove="true"/><Trigger width="5"><Area name="top" y="-3"/></Trigger>
  </Actor>
</Level>]]))
    local game <close> = play(folder)
    run(game, "edit.copy(world.find('bob7'), 30, 40) edit.save()")
    assert.matches([[
  <Actor type="Buoy" parent="Beast" name="bob2" tags="red" x="30" y="40"><Trigger width="5">
    <Area name="top" y="-3"/>
  </Trigger><Stats remove="true"/></Actor>]], harness.read(path):gsub(' id="%x+"', ""), 1, true)
  end)

  it("of a Tiled object keeps its shape, or in a mod its size", function()
    local folder, path = make_game(MAPS.csv)
    do
      local game <close> = play(folder)
      run(game, "edit.set(world.find('gus'), 'Trigger.offset_x', 1)")
      run(game, "edit.copy(world.find('gus'), 25, 14) edit.save()")
      assert.matches('<object id="2" name="gus2" type="Gull" x="20" y="12" width="4" height="4">'
        .. '<properties><property name="Trigger.offset_x"', harness.read(path), 1, true)
    end
    local mod = make_mod()
    local game <close> = play(folder, mod)
    run(game, "edit.copy(world.find('gus'), 5, 5) edit.save()")
    assert.matches('<Spawn type="Gull" name="gus3" x="5" y="5" id="%x+">'
      .. '<Trigger width="4" height="4" offset_x="1"/>',
      harness.read(mod .. "/actors/tide_patches.xml"))
  end)
end)

describe("random edits", function()
  local function random_edit(case)
    local tiles, width, height = table.unpack(case, 3)
    local least = case.in_mod and 0 or -12 -- a patch cannot grow a level
    local x, y = math.random(least, width - 1), math.random(least, height - 1)
    local actor = ("local all = world.with('Stats') local a = all[%d %% math.max(#all, 1) + 1]")
      :format(math.random(100))
    local edits = {
      ("edit.place('Crab', %d, %d)"):format(x, y),
      ("edit.paint(%d, %d, %s)"):format(x, y, tiles[math.random(#tiles)]),
      ("edit.paint(%d, %d, %s)"):format(x, y, tiles[math.random(#tiles)]),
      ("%s if a then edit.move(a, %d.5, %d) end"):format(actor, x, y),
      ("%s if a then edit.remove(a) end"):format(actor),
      ("%s if a then edit.set(a, 'Stats.max', %d) end"):format(actor, x),
      ("%s if a then edit.copy(a, %d, %d) end"):format(actor, x, y),
      ("edit.set('Gull', 'Stats.max', %d)"):format(y),
      ("edit.set('Beast', 'Stats.title', '<&é%d')"):format(y),
      "edit.undo()", "edit.undo() edit.undo() edit.redo()", "edit.save()",
    }
    if type(tiles[1]) == "number" then
      edits[#edits + 1] = ("edit.paint_terrain(%d, %d, 'Rock')"):format(x, y)
      edits[#edits + 1] = ("edit.erase_terrain(%d, %d, 'Rock')"):format(x, y)
    end
    if not case.in_mod then
      edits[#edits + 1] =
        ("%s if #all > 1 then edit.set(all[1], 'Stats.friend', a) end"):format(actor)
    end
    return edits[math.random(#edits)]
  end

  local CHARACTERS, NUMBERS = { "'#'", "'.'", "'='", "'&'" }, { 0, 1, 1, 2 }
  for seed, case in ipairs {
    { "an XML level", LEVEL, CHARACTERS, 100, 60 },
    { "one with a BOM and CRLF", "\xef\xbb\xbf" .. LEVEL:gsub("\n", "\r\n"), CHARACTERS, 100, 60 },
    { "a mod's patch", LEVEL, CHARACTERS, 80, 40, in_mod = true },
    { "a map", MAPS.csv, NUMBERS, 60, 30 },
    { "a compressed map", MAPS.zlib, NUMBERS, 40, 20 },
    { "an infinite map", MAPS.chunks, NUMBERS, 100, 60 },
    { "a mod's patch of a map", MAPS.csv, NUMBERS, 40, 20, in_mod = true },
    { "a level in UTF-16", "\xff\xfe" .. LEVEL:gsub(".", "%0\0"), CHARACTERS, 100, 60 },
  } do
    it("of " .. case[1] .. " show what the files give, and undo to the same bytes", function()
      math.randomseed(seed)
      local folder, path = make_game(case[2])
      local mod = case.in_mod and make_mod() or nil
      local game <close> = play(folder, mod)
      local first = game:ask(CENSUS)
      for _ = 1, 10 do
        local edits = {}
        for i = 1, 12 do edits[i] = random_edit(case) end
        run(game, table.concat(edits, " "))
      end
      run(game, "while edit.redo() do end edit.save()")
      local last, last_bytes = game:ask(CENSUS), harness.read(path)
      assert.not_equal(first, last)
      assert.equal(last, census_of_files(folder, mod))

      run(game, "while edit.undo() do end edit.save()")
      assert.equal(case[2], harness.read(path))
      assert.equal(ACTORS, harness.read(folder .. "/actors/cast.xml"))
      assert.is_false(harness.exists((mod or folder) .. "/actors/tide_patches.xml"))
      assert.equal(first, game:ask(CENSUS))

      run(game, "while edit.redo() do end edit.save()")
      assert.equal(last_bytes, harness.read(path))
      assert.equal(last, game:ask(CENSUS))
      assert.equal("", without_broken_links(game:err()))
    end)
  end
end)
