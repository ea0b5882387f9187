local files = require "level_files"
local harness = require "harness"
local ldtk = require "ldtk_files"

local RED, GREEN, BLUE, CLEAR = "ff0000ff", "00ff00ff", "0000ffff", "00000000"
local WORLD = "levels/world.ldtk"

-- Red, green, and one that is blue only in its top left quarter.
local SHEET = harness.exec({ "convert", "-size", "16x16", "xc:#f00", "xc:#0f0", "(", "xc:none",
  "-fill", "#00f", "-draw", "rectangle 0,0 7,7", ")", "+append", "PNG32:-" }).out

local function game(levels, more_files, more)
  local all = {
    ["game.xml"] = '<Game id="ldtk" width="64" height="32" gravity="0"/>',
    ["actors/things.xml"] = [[<Actors><Actor type="Rat"><Health max="2"/></Actor>
      <Actor type="Gate"><Trigger/></Actor></Actors>]],
    ["scripts/sign.lua"] = [[component "Sign" { props = { text = "", friend = prop.actor {},
      way = prop.path {}, words = prop.list { of = "string" }, ink = prop.color {},
      picture = prop.image {}, is_lit = false } }]],
    ["levels/set.png"] = SHEET,
    [WORLD] = ldtk.project(levels, more),
  }
  for path, bytes in pairs(more_files or {}) do all[path] = bytes end
  return all
end

local function of_layers(...) return game { ldtk.level("A", { ... }) } end

local function entities(...)
  return ldtk.layer("Entities", "Things", { entityInstances = { ... } })
end

local function tiles(...)
  return ldtk.layer("Tiles", "Art", { __tilesetDefUid = 7, gridTiles = { ... } })
end

local function walls(values, more)
  local layer = ldtk.layer("IntGrid", "Walls", more)
  layer.intGridCsv = values
  return layer
end

local function rat(iid, x, ...)
  return ldtk.entity("Rat", iid, x, 32, { fieldInstances = ldtk.fields(...) })
end

local function printed(all, level, lua, options)
  local result = files.play(all, level, lua, options)
  assert.equal("", result.err)
  return result.out
end

describe("an LDtk project's path", function()
  local two = game { ldtk.level("Start", {}), ldtk.level("Cave", {}) }

  it("names a level after #, or else the first", function()
    assert.equal(WORLD .. "#Start", printed(two, WORLD, "world.level()"))
    assert.equal(WORLD .. "#Cave", printed(two, "LEVELS/World.ldtk#cave", "world.level()"))
    assert.equal("true false", printed(two, WORLD,
      ('world.has_level("%s#Cave"), world.has_level("%s#Attic")'):format(WORLD, WORLD)))
    assert.matches("has no level 'Cavee' (did you mean 'Cave'?)",
      files.play(two, WORLD .. "#Cavee", "").err, 1, true)
  end)

  it("names the world too, where there are several", function()
    local worlds = game({}, nil, { worlds = {
      { identifier = "Over", levels = { ldtk.level("A", {}) } },
      { identifier = "Under", levels = { ldtk.level("A", {}), ldtk.level("B", {}) } },
    } })
    for given, found in pairs { A = "Over/A", B = "Under/B", Under = "Under/A",
      ["Under/A"] = "Under/A" } do
      assert.equal(WORLD .. "#" .. found, printed(worlds, WORLD .. "#" .. given, "world.level()"))
    end
  end)

  it("is checked where a script names it", function()
    local folder = harness.folder(two)
    harness.write(folder .. "/scripts/a.lua",
      ('return "%s#Cave", "%s#Attic", "%s#start"'):format(WORLD, WORLD, WORLD))
    assert.equal("scripts/a.lua:1: warning: there is no level '" .. WORLD .. "#Attic'\n",
      harness.troupe { "check", folder }.err)
  end)

  it("may end in .json", function()
    assert.equal("levels/w.json#Cave",
      printed({ ["levels/w.json"] = two[WORLD] }, "levels/w.json#Cave", "world.level()"))
  end)
end)

describe("LDtk's layers", function()
  it("are drawn from the back, with stacked, flipped, shifted and faint tiles", function()
    local at = files.render(of_layers(
      tiles(ldtk.tile(0, 0, 2), ldtk.tile(16, 0, 1), ldtk.tile(16, 0, 2, { f = 3 })),
      ldtk.layer("AutoLayer", "Auto", { __tilesetDefUid = 7, autoLayerTiles = {
        ldtk.tile(0, 0, 0, { d = { 1, 0 } }), ldtk.tile(48, 16, 0, { d = { 1, 7 } }),
        ldtk.tile(36, 12, 1, { d = { 2, 6 } }), ldtk.tile(0, 16, 1, { d = { 3, 4 }, a = 0.5 }),
      } })), WORLD)
    assert.same({ BLUE, RED, GREEN, BLUE }, { at(2, 2), at(12, 12), at(18, 2), at(28, 12) })
    assert.same({ GREEN, RED, CLEAR }, { at(50, 20), at(54, 20), at(34, 20) })
    assert.equal("00ff0080", at(8, 24))
  end)

  it("shrink towards the level's centre with their parallax", function()
    local layer = tiles(ldtk.tile(0, 0, 0))
    layer.layerDefUid = 3
    local at = files.screenshot(of_layers(layer), WORLD, "camera.cut(32, 16)")
    assert.same({ "000000ff", RED, RED, "000000ff" },
      { at(15, 8), at(16, 8), at(23, 15), at(24, 8) })
  end)

  it("lie over the background's colour and its picture", function()
    local at = files.screenshot(game { ldtk.level("A", {}, { __bgColor = "#102030",
      bgRelPath = "set.png", bgPos = "Contain",
      __bgPos = { topLeftPx = { 8, 0 }, scale = { 2, 2 }, cropRect = { 8, 0, 16, 16 } } }) },
      WORLD, "")
    assert.same({ "102030ff", RED, GREEN, "102030ff" },
      { at(4, 30), at(20, 30), at(28, 30), at(44, 30) })
  end)

  it("collide where a value, or its group, is named as a kind", function()
    local all = of_layers(walls { 1, 2, 3, 4, 5, 0, 0, 0 })
    assert.equal("solid empty one_way deadly slope_up 2", printed(all, WORLD,
      [[physics.tile_at(8, 8), physics.tile_at(24, 8), physics.tile_at(40, 8),
        physics.tile_at(56, 8), physics.tile_at(8, 24), tiles.get("Walls", 1, 0)]]))
    assert.equal("00ffffff", files.render(all, WORLD)(24, 8))
  end)

  it("collide together when their grids differ", function()
    assert.equal("solid empty solid 8.0 8.0", printed(of_layers(walls { 1, 0, 0, 0, 0, 0, 0, 0 },
      walls({ 1 }, { __gridSize = 8, __cWid = 1, __cHei = 1, __pxTotalOffsetX = 40 })), WORLD,
      [[physics.tile_at(12, 12), physics.tile_at(20, 4), physics.tile_at(44, 4),
        physics.tile_size()]]))
  end)

  it("change a whole stack of tiles for a script", function()
    local all = of_layers(walls({ 1, 1, 2, 0, 0, 0, 0, 0 }, { __tilesetDefUid = 7,
      autoLayerTiles = { ldtk.tile(0, 0, 0), ldtk.tile(16, 0, 0), ldtk.tile(0, 0, 2),
        ldtk.tile(16, 0, 2) } }))
    assert.equal("3 2", printed(all, WORLD,
      'tiles.get("Walls", 0, 0), tiles.get("Walls.values", 2, 0)'))
    local at = files.screenshot(all, WORLD, [[tiles.set("Walls", 0, 0, 2)
      physics.set_tile(24, 8, "empty") physics.set_tile(8, 24, "solid")]])
    assert.same({ GREEN, "000000ff", RED }, { at(2, 2), at(18, 2), at(8, 24) })
  end)
end)

describe("LDtk's entities", function()
  it("place their prototype at their centre, with their size, name and tags", function()
    local gate = ldtk.entity("Gate", "g", 32, 32, { width = 40, height = 10, __tags = { "big" },
      fieldInstances = ldtk.fields({ "Name", "String", "gate" }, { "tags", "String", "old" }) })
    assert.equal("32.0 27.0 40.0 true", printed(of_layers(entities(gate)), WORLD, [[
      local gate = world.find("gate")
      local x, y = gate:position()
      print(x, y, gate:get("Trigger").width, gate:has_tag("big") and gate:has_tag("old"))]]))
  end)

  it("override properties by their fields, and leave other fields alone", function()
    local all = of_layers(entities(rat("a", 8,
      { "Health_max", "Int", 7 }, { "Sign_text", "Multilines", '<"two">\nlines' },
      { "Sign_is_lit", "Bool", true }, { "Sign_ink", "Color", "#FF8000" },
      { "Sign_words", "Array<String>", { "a b", "c,d" } },
      { "Sign_picture", "FilePath", "../assets/art.png" },
      { "Sign_way", "Array<Point>", { { cx = 0, cy = 1 }, { cx = 3, cy = 0 } } },
      { "Sign_friend", "EntityRef", { entityIid = "b", levelIid = "iid-A" } },
      { "speed", "Float", 1.5 }, { "My_own_note", "String", "x" }),
      rat("b", 40, { "Health_max", "Int" })))
    all["assets/art.png"] = SHEET
    assert.equal('7 2 <"two">\nlines true ff8000ff a b|c,d art.png 48 -16', printed(all, WORLD, [[
      local sign = world.with("Sign")[1]:get("Sign")
      print(sign.actor:get("Health").max, sign.friend:get("Health").max, sign.text, sign.is_lit,
        ("%x"):format(sign.ink), table.concat(sign.words, "|"), sign.picture, sign.way[2].x,
        sign.way[2].y)]]))
  end)

  it("warn of a field that nearly names a component, and of an unknown type", function()
    local err = files.play(of_layers(entities(rat("a", 8, { "Helth_max", "Int", 7 }),
      ldtk.entity("Bat", "b", 0, 0))), WORLD, "").err
    assert.matches(":%d+: warning: .*no component 'Helth' %(did you mean 'Health'%?%)", err)
    assert.matches("'Bat'.* plain actors", err)
  end)

  it("lend their tile to a prototype without an image", function()
    local at = files.screenshot(of_layers(entities(ldtk.entity("Rat", "a", 32, 32, { width = 8,
      defUid = 9, __tile = { tilesetUid = 7, x = 16, y = 0, w = 16, h = 16 } }))), WORLD, "")
    assert.same({ GREEN, "000000ff" }, { at(32, 24), at(26, 24) })
  end)

  it("lead an Exit to an entity in another level", function()
    local all = game {
      ldtk.level("A", { entities(ldtk.entity("Gate", "out", 8, 32, { fieldInstances = ldtk.fields(
        { "Exit_level", "EntityRef", { entityIid = "in", levelIid = "iid-B" } },
        { "Exit_carry", "Bool", true }) })) }),
      ldtk.level("B", { entities(ldtk.entity("Gate", "in", 50, 20)) },
        { fieldInstances = ldtk.fields { "Gravity", "Float", 12 } }),
    }
    all["tests/a_test.lua"] = [[test("walk", function(t)
      t:level "levels/world.ldtk"
      t:step(5)
      local player = world.spawn("Rat", 8, 24, { Mover = { gravity_scale = 0 } })
      player:add_tag("player")
      t:step(5)
      t:equal({ world.level(), world.gravity, player:position() },
        { "levels/world.ldtk#B", 12, 50, 12 })
    end)]]
    all["actors/mover.xml"] = '<Patch type="Rat"><Mover width="4" height="4"/></Patch>'
    local result = harness.troupe { "test", harness.folder(all) }
    assert.equal(0, result.status, result.err)
  end)
end)

describe("an LDtk level in a file of its own", function()
  local function level_file(...) return ldtk.encode(ldtk.level("B", { entities(...) })) end
  local function split()
    local separate = ldtk.level("B", nil, { externalRelPath = "world/B.ldtkl" })
    return game({ ldtk.level("A", {}), separate },
      { ["levels/world/B.ldtkl"] = level_file(rat("a", 8), rat("b", 24), rat("c", 40)) })
  end
  local HURT = [[local rats = world.with("Health")
    rats[1]:destroy() rats[2]:get("Health").current = 1]]
  local SEEN = [[(function() local seen = {}
    for _, rat in ipairs(world.with("Health")) do
      table.insert(seen, rat:position() // 1 .. ":" .. rat:get("Health").current)
    end return table.concat(seen, " ") end)()]]

  it("keeps its entities by their iids, through a reload and in a save", function()
    local folder, save = harness.folder(split()), harness.temporary()
    harness.troupe { folder, "--headless", "--level", WORLD .. "#B", "--ticks", 1, "--eval", HURT,
      "--save", save }
    local running <close> = harness.start { folder, "--headless", "--level", WORLD .. "#B" }
    running:ask("(function() " .. HURT:gsub("\n", " ") .. " end)()")
    harness.write(folder .. "/levels/world/B.ldtkl",
      level_file(rat("d", 8), rat("c", 24), rat("b", 56), rat("a", 40)))
    local expected = "56.0:1 24.0:2 8.0:2"
    running:wait_until(SEEN:gsub("\n", " "), expected)
    assert.equal(expected .. "\n", harness.troupe { folder, "--headless", "--load", save,
      "--ticks", 1, "--eval", "print(" .. SEEN .. ")" }.out)
  end)

  it("is checked, and named if it is missing", function()
    local all = split()
    all["levels/world/B.ldtkl"] = level_file(rat("a", 8, { "Health_maks", "Int", 3 }))
    all["levels/world/backups/old/world.ldtk"] = "{"
    local result = harness.troupe { "check", harness.folder(all) }
    assert.matches("^levels/world/B.ldtkl:%d+: error: Health has no property 'maks'", result.err)
    assert.not_matches("backups", result.err)
    all["levels/world/B.ldtkl"] = nil
    assert.matches("world.ldtk:%d+: error: cannot find the level file 'world/B.ldtkl'",
      harness.troupe { "check", harness.folder(all) }.err)
  end)
end)

describe("a mod's patch of an LDtk level", function()
  local function level(name)
    return ldtk.level(name, { entities(rat(name, 8)), tiles(ldtk.tile(0, 0, 0), ldtk.tile(0, 0, 2)),
      walls { 0, 0, 0, 0, 1, 0, 0, 0 } })
  end
  local all = game { level("A"), level("B") }
  local mod = harness.folder {
    ["mod.xml"] = '<Mod id="m"/>',
    ["actors/patch.xml"] = [[<Patch level="levels/world.ldtk#B">
      <Change type="Rat"><Health max="9"/></Change>
      <Tiles column="3" row="1">#</Tiles>
      <Tiles column="0" row="0" layer="Art"><Key char="g" frame="2"/>g</Tiles>
    </Patch>]],
  }

  it("changes that level alone", function()
    local lua = 'world.with("Health")[1]:get("Health").max, physics.tile_at(56, 24)'
    assert.equal("9 solid", printed(all, WORLD .. "#B", lua, { "--mod", mod }))
    assert.equal("2 empty", printed(all, WORLD, lua, { "--mod", mod }))
  end)

  it("is drawn by render with --mod", function()
    local at = files.render(all, WORLD .. "#B", "--mod", mod)
    assert.same({ GREEN, "ff00ffff" }, { at(2, 2), at(56, 24) })
    assert.equal(BLUE, files.render(all, WORLD .. "#B")(2, 2))
  end)
end)

describe("a damaged LDtk project", function()
  local function complaint(text)
    local all = of_layers()
    all[WORLD] = text
    local _, result = files.info(harness.folder(all) .. "/" .. WORLD)
    assert.equal(1, result.status)
    return (result.err:gsub("^.-world.ldtk", ""))
  end

  local function with_layer(text)
    return complaint('{ "jsonVersion": "1.5.3", "defs": { "tilesets": [{ "uid": 7, '
      .. '"relPath": "set.png", "__cWid": 3, "__cHei": 1 }] },\n'
      .. '"levels": [{ "identifier": "A", "pxWid": 9, "pxHei": 9, "layerInstances": [\n'
      .. '{ "__gridSize": 8, "__cWid": 2, "__cHei": 1,\n' .. text .. "\n}]}]}")
  end

  it("names the line and the cause", function()
    assert.matches("^:4: error: malformed JSON", with_layer('"__type": "IntGrid",,'))
    assert.matches("^:5: error: malformed JSON", with_layer('"intGridCsv": [1, 2'))
    assert.matches('^:4: error: "intGridCsv" has 1 values for 2 by 1 cells',
      with_layer('"__type": "IntGrid", "intGridCsv": [1]'))
    assert.matches('^:4: error: "__tilesetDefUid" is 8, which the project does not define',
      with_layer('"__type": "Tiles", "__tilesetDefUid": 8'))
    assert.matches('^:4: error: "px" must be a list of 2 numbers', with_layer(
      '"__type": "Entities", "entityInstances": [{ "__identifier": "A", "px": [1] }]'))
    for second, cause in pairs {
      [', { "t": 1, "px": [0, 0]'] = "^:%d: error: malformed JSON",
      ['{ "t": 1, "px": [0, 0] }'] = "^:5: error: malformed JSON: ',' expected",
      [', { "t": -1, "px": [0, 0] }'] = '^:5: error: "t" must be a whole number from 0',
      [', { "t": 0.5, "px": [0, 0] }'] = '^:5: error: "t" must be a whole number from 0',
      [', { "t": 01, "px": [0, 0] }'] = "^:5: error: malformed JSON",
      [', { "t": 0, "px": [0, 99999999999999999999] }'] = "^:5: error: malformed JSON",
      [", 3"] = "^:5: error: malformed JSON: an object expected",
      [', { "t": 1, "px": [0, 0], "f": 4 }'] = '^:5: error: "f" must be a whole number from 0 to 3',
    } do
      assert.matches(cause, with_layer('"__type": "Tiles", "__tilesetDefUid": 7, '
        .. '"gridTiles": [{ "t": 0, "px": [0, 0] }\n' .. second .. "]"))
    end
    assert.matches("^:1: error: projects of LDtk 0.9.3 are not read",
      complaint('{ "jsonVersion": "0.9.3" }'))
  end)

  it("is refused past the limits", function()
    assert.matches("too large", complaint(ldtk.project {
      ldtk.level("A", { walls({}, { __cWid = 100000, __cHei = 100000 }) }) }))
    local pile = {}
    for i = 1, 300 do pile[i] = ldtk.tile(0, 0, 0) end
    assert.matches("stacked at most 255 deep",
      complaint(ldtk.project { ldtk.level("A", { tiles(table.unpack(pile)) }) }))
  end)
end)
