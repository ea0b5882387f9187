-- Tiled's JSON files, which must give what their XML twins do.
local files = require "level_files"
local harness = require "harness"

local function seed(name) return harness.read("tests/e2e/fuzz_seeds/" .. name) end

local function game(more)
  local all = {
    ["game.xml"] = '<Game id="json" width="96" height="64"/>',
    ["assets/set@8x8.bmp"] = files.bmp(64, 32, function(x, y) return x * y * 4099 end),
    ["actors/things.xml"] = seed "things.xml",
  }
  for _, name in ipairs { "map.tmx", "set.tsx", "thing.tx", "map.tmj", "set.tsj", "thing.tj" } do
    all["levels/" .. name] = seed(name)
  end
  for path, bytes in pairs(more or {}) do all[path] = bytes end
  return all
end

local EVERYTHING = [[
  for _, actor in ipairs(world.actors()) do
    local health, render, path = actor:get("Health"), actor:get("Render"), actor:get("Kinematic")
    print(actor:type(), actor:name(), health and health.max, render and render.tint,
      render and render.image, path and path.path[3].y, table.concat(actor:components(), ","),
      actor:position())
  end
  for y = -8, 64, 2 do print(physics.raycast(-40, y, 90, y)) end
  print(world.gravity, world.bounds())]]

--- What a level gives: its actors and collision as text, and its picture.
local function outcome(all, level)
  local picture = harness.temporary(".png")
  local played = files.play(all, level, EVERYTHING)
  assert.equal("", played.err)
  assert.equal(0, harness.troupe { "render", harness.folder(all) .. "/" .. level, picture }.status)
  return { played.out, harness.exec({ "identify", "-format", "%#", picture }).out }
end

local function complaint(path, text)
  local _, result = files.info(harness.folder(game { [path] = text }) .. "/" .. path)
  assert.equal(1, result.status)
  return (result.err:gsub("^.-levels/", ""))
end

local function map(layer)
  return '{ "type": "map", "tilewidth": 8, "tileheight": 8, "width": 2, "height": 1,\n'
    .. '"tilesets": [{ "firstgid": 1, "source": "set.tsj" }], "layers": [\n' .. layer .. "]}"
end

describe("a Tiled map in JSON", function()
  it("is its XML twin, whichever of its files are JSON", function()
    local expected = outcome(game(), "levels/map.tmx")
    assert.matches("Thing nil 4 ", expected[1])
    local all = game {
      ["levels/mixed.tmx"] = seed("map.tmx"):gsub("set.tsx", "set.json"):gsub("g.tx", "g.tj"),
      ["levels/mixed.json"] = "\u{feff}"
        .. seed("map.tmj"):gsub("tsj", "tsx"):gsub("g.tj", "g.tx"):gsub("\n", "\r\n"),
      ["levels/set.json"] = seed "set.tsj",
    }
    for _, level in ipairs { "map.tmj", "mixed.tmx", "mixed.json" } do
      assert.same(expected, outcome(all, "levels/" .. level))
    end
  end)

  it("is read as Tiled 1.0 wrote it", function()
    local all = game { ["levels/old.json"] = [[{ "tilewidth": 8, "tileheight": 8, "width": 2,
      "height": 1, "properties": { "gravity": 7 }, "propertytypes": { "gravity": "int" },
      "tilesets": [{ "firstgid": 1, "image": "../assets/set@8x8.bmp", "tiles": { "0": {} },
        "tileproperties": { "1": { "collision": "ladder" } } }],
      "layers": [{ "type": "tilelayer", "data": [1, 2.0] }] }]] }
    assert.equal("7.0 empty ladder", files.play(all, "levels/old.json",
      "world.gravity, physics.tile_at(4, 4), physics.tile_at(12, 4)").out)
  end)

  it("keeps a class's colour, and a member that is called data", function()
    local all = game {
      ["scripts/a.lua"] = 'component "Box" { props = { data = prop.list { of = "integer" } } }',
      ["levels/a.tmj"] = map [[{ "type": "objectgroup", "objects": [{ "name": "a", "properties": [
        { "name": "Render", "type": "class", "value": { "tint": "#80ff0000" } },
        { "name": "Box", "type": "class", "value": { "data": [{ "type": "int", "value": 5 }] } }
      ]}]}]],
    }
    assert.equal("true 5", files.play(all, "levels/a.tmj",
      'world.find("a"):get("Render").tint == 0xff000080, world.find("a"):get("Box").data[1]').out)
  end)

  it("reloads when its tileset changes", function()
    local level = map '{ "type": "tilelayer", "data": [3, 0] }'
    local folder = harness.folder(game { ["levels/a.tmj"] = level })
    local running <close> = harness.start { folder, "--headless", "--level", "levels/a.tmj" }
    assert.equal("empty", running:ask("physics.tile_at(4, 4)"))
    harness.edit(folder .. "/levels/set.tsj", '"tiles": [',
      '"properties": [{ "name": "collision", "value": "ladder" }], "tiles": [')
    running:wait_until("physics.tile_at(4, 4)", "ladder")
  end)

  it("names the line and the cause of a mistake", function()
    for layer, message in pairs {
      ['{ "type": "tilelayer", "data": [1,\n2, }'] = "4: error: malformed JSON",
      ['{ "type": "tilelayer", "data": [1,\n"x"] }'] = "4: error: the tile data has '\"x\"'",
      ['{ "type": "tilelayer",\n"data": [1] }'] = "4: error: the tile data",
      ['{ "type": "tilelayer", "data": [1,\n2] },\n{ "type": "group", "opacity": [] }'] =
        "5: error: 'opacity' must be a number, not '[...]'",
      ['{ "type": "tilelayer", "mode": "multipy" }'] = "(did you mean 'multiply'?)",
      ['{ "type": "objectgroup",\n"objects": 3 }'] = '4: error: "objects" must be a list',
      ['{ "type": "tilelayer", "width": 99999, "height": 99999 }'] = "too large",
      [("["):rep(200) .. ("]"):rep(200)] = "nested at most",
    } do
      assert.matches(message, complaint("levels/a.tmj", map(layer)), 1, true)
    end
  end)
end)

describe("a file that is no level", function()
  it("says what it is", function()
    for path, case in pairs {
      ["a.json"] = { '{ "ogmoVersion": "3.4.0", "layers": [] }', "in no format that is read" },
      ["a.lua"] = { "return { tilewidth = 8 }", "in no format that is read" },
      ["a.world"] = { '{ "maps": [] }', "Tiled's worlds are not read" },
      ["a.ldtkl"] = { '{ "layerInstances": [] }', "name it as PROJECT.ldtk#LEVEL" },
      ["a.tsj"] = { seed "set.tsj", "a tileset of Tiled's, and no map" },
    } do
      assert.matches(case[2], complaint("levels/" .. path, case[1]), 1, true)
    end
  end)
end)

describe("JSON maps outside levels/", function()
  local all = game {
    ["maps/far.json"] = map('{ "type": "objectgroup", "objects": [{ "properties": [\n'
      .. '{ "name": "Leap.height", "value": 3 }] }] }'):gsub("set.tsj", "set.json"),
    ["maps/set.json"] = seed "set.tsj",
    ["maps/notes.json"] = '{ "private": true }',
    ["levels/loot.json"] = "[1, 2]",
    ["scripts/leap.lua"] = 'component "Leap" { props = { height = 1 } }',
  }

  it("are checked and packed, and other JSON files are left alone", function()
    local folder = harness.folder(all)
    assert.equal(0, harness.troupe({ "pack" }, { cwd = folder }).status)
    local played = harness.exec { folder .. "/dist/json/json", "--headless", "--level",
      "maps/far.json", "--ticks", 1, "--eval", 'world.count(), world.has_level("maps/notes.json")' }
    assert.same({ "1\tfalse\n", "" }, { played.out, played.err })
    harness.edit(folder .. "/maps/far.json", "Leap.height", "Leap.hight")
    assert.matches("maps/far.json:4: error: Leap has no property 'hight'",
      harness.troupe { "check", folder }.err, 1, true)
  end)

  it("count in the search for a mod that breaks the game", function()
    local mod = harness.folder { ["mod.xml"] = '<Mod id="frog"/>',
      ["scripts/frog.lua"] = 'component "Leap" { props = { power = 1 } }' }
    assert.matches("the mod 'frog' is not loaded: .* breaks maps/far.json:4",
      files.play(all, "levels/map.tmj", "", { "--mod", mod }).err)
  end)
end)
