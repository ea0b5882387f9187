-- Damages good files at random, and checks that the level and prototype readers, the world and the
-- drawing survive them. FUZZ_ROUNDS makes a longer run, and FUZZ_SEED another one.
local files = require "level_files"
local harness = require "harness"

local ROUNDS = tonumber(os.getenv("FUZZ_ROUNDS")) or 1
local FILES_IN_A_ROUND = 60
local SEEDS = "tests/e2e/fuzz_seeds/"

local NUMBERS = { 0, 1, -1, 2, 3, 16, 63, 255, 65536, 1 << 24, (1 << 31) - 1, 1 << 31,
  (1 << 32) - 1 }
local WORDS = { "", "nan", "inf", "1e308", "-0.5", "1e-9", "#", "#12 0,0", "../..", "%s%n", "a b",
  "true", "solid", "0,0 1,1", "Thing", "isometric", "hexagonal", "object", "list", "class", "$x/0" }

local function pick(list)
  return list[math.random(#list)]
end

local function splice(text, first, last, new)
  return text:sub(1, first - 1) .. new .. text:sub(last + 1)
end

--- One of the places where a pattern matches, as its first and last byte and its text.
local function somewhere(text, pattern)
  local found = {}
  for first, match in text:gmatch("()(" .. pattern .. ")") do
    found[#found + 1] = { first, first + #match - 1, match }
  end
  return table.unpack(#found > 0 and pick(found) or { 1, 0, "" })
end

local function damage_bytes(text)
  local at = math.random(#text + 1)
  if math.random(4) == 1 then return text:sub(1, at) end
  return splice(text, at, at, string.char(math.random(0, 255)))
end

--- Mostly leaves it well-formed, so that the damage gets past the XML parser.
local function damage_xml(text)
  local kind = math.random(12)
  if kind == 1 then return damage_bytes(text) end
  if kind <= 4 then
    local first, last = somewhere(text, "<%w[^<>]*/>")
    return splice(text, first, last,
      select(3, somewhere(text, "<%w[^<>]*/>")):rep(math.random(0, 2)))
  end
  local first, last = somewhere(text, kind == 5 and ' [%w_]+="[^"]*"' or '"[^"<>=]*"')
  if kind == 5 then return splice(text, first, last, "") end
  return splice(text, first, last, '"' .. pick(kind <= 9 and NUMBERS or WORDS) .. '"')
end

local JSON_VALUES = { "null", "true", "[]", "{}", "[[]]", "[{}]", "[null]", "-1e300", "0.5",
  "1e-300", '{"cx":1e300}', '{"entityIid":3}', '"#A"', '"Tiles"', '"IntGrid"',
  '"group"', '"tilelayer"' }

--- Likewise. It replaces a number, a text or an innermost list or object, or renames a key.
local function damage_json(text)
  local kind = math.random(12)
  if kind == 1 then return damage_bytes(text) end
  if kind == 2 then
    local first = somewhere(text, '"[%w_]+":')
    return splice(text, first, first, '"x')
  end
  local patterns = { "%f[%w.#/]%d+%f[%s,%]]", "%f[%w.#/]%d+%f[%s,%]]", ' "[^"]*"%f[ ,]',
    "%[[^][{}]*%]", "{[^][{}]*}" }
  local first, last = somewhere(text, pick(patterns))
  local new = kind <= 8 and pick(NUMBERS) or kind <= 10 and pick(JSON_VALUES)
    or '"' .. pick(WORDS) .. '"'
  return splice(text, first, last, new)
end

--- Aims at the numbers that are in use, since most of a WWD file is zero.
local function damage_wwd(bytes)
  if math.random(6) == 1 then return damage_bytes(bytes) end
  local first = somewhere(bytes, "[^\0].\0\0")
  return splice(bytes, first, first + 3, files.words { pick(NUMBERS) })
end

local MASK = ("\0\0\1\1\1\2\4\9"):rep(16) .. ("\1"):rep(62 * 64)
local WWD = files.wwd {
  rows = { "..4.", "1231" },
  start = { 40, 0 },
  attributes = { { 1 }, { 3, 2, 5, 6, 40, 50 }, MASK, { 4 } },
  objects = {
    { logic = "Elevator", x = 9, y = 9, min_x = 1, max_x = 99, speed_x = 5, direction = 4 },
    { logic = "PathElevator", name = "p", x = 9, y = 9, move_left = 3, move_top = 7, speed = 4 },
    { logic = "Rat", image = "LEVEL_RAT", x = 9, y = 9, z = 1, powerup = 3, draw_flags = 7 },
    { logic = "TogglePeg2", x = 9, y = 9, speed = 1, speed_x = 1, speed_y = 1 },
  },
}

local GOOD = {
  ["game.xml"] = '<Game id="fuzz" width="160" height="90"/>',
  ["assets/set@8x8.bmp"] = files.bmp(64, 32, function(x, y) return x * y end),
  ["assets/level1/images/rat/1.bmp"] = files.bmp(4, 4, function() return 1 end),
  ["actors/things.xml"] = harness.read(SEEDS .. "things.xml"),
  ["levels/set.tsx"] = harness.read(SEEDS .. "set.tsx"),
  ["levels/thing.tx"] = harness.read(SEEDS .. "thing.tx"),
}
local MAP = harness.read(SEEDS .. "map.tmx")

--- Each gives the files of one case, and its level. `damage` may do nothing.
local SUBJECTS = {
  ["XML levels"] = function(name, damage)
    local level = harness.read(SEEDS .. "level.xml")
    return { [name .. ".xml"] = damage(level, damage_xml) }, name .. ".xml"
  end,
  ["Tiled maps"] = function(name, damage)
    return { [name .. ".tmx"] = damage(MAP, damage_xml) }, name .. ".tmx"
  end,
  ["Tiled tilesets and templates"] = function(name, damage)
    local base = name:match("[^/]*$")
    return {
      [name .. ".tmx"] = MAP:gsub("set.tsx", base .. ".tsx"):gsub("thing.tx", base .. ".tx"),
      [name .. ".tsx"] = damage(GOOD["levels/set.tsx"], damage_xml),
      [name .. ".tx"] = math.random(3) == 1 and damage(GOOD["levels/thing.tx"], damage_xml)
        or GOOD["levels/thing.tx"],
    }, name .. ".tmx"
  end,
  ["Tiled's JSON files"] = function(name, damage)
    local case, base = {}, name:match("[^/]*$")
    local chosen = pick { "map.tmj", "map.tmj", "set.tsj", "thing.tj" }
    for _, seed in ipairs { "map.tmj", "set.tsj", "thing.tj" } do
      local text = harness.read(SEEDS .. seed):gsub("%a+(%.ts?j)", base .. "%1")
      case[name .. seed:match("%..*")] = seed == chosen and damage(text, damage_json) or text
    end
    return case, name .. ".tmj"
  end,
  ["LDtk projects"] = function(name, damage)
    local project = harness.read(SEEDS .. "world.ldtk")
    return { [name .. ".ldtk"] = damage(project, damage_json) }, name .. ".ldtk"
  end,
  ["Claw levels"] = function(name, damage)
    return { [name .. ".wwd"] = damage(WWD, damage_wwd) }, name .. ".wwd"
  end,
  prototypes = function(name, damage)
    local type = "Thing" .. name:match("%d+")
    return {
      ["actors/" .. type .. ".xml"] = damage(GOOD["actors/things.xml"], damage_xml)
        :gsub("Thing", type),
      [name .. ".xml"] = ('<Level><Spawn type="%s"/><Spawn type="%sHeir"/></Level>')
        :format(type, type),
    }, name .. ".xml"
  end,
}

local function damaged(text, damage)
  for _ = 1, math.random(3) do text = damage(text) end
  return text
end

--- Plays and draws each level for a few ticks, in one process.
local function play_cases(subject, count, damage)
  local game, levels = {}, {}
  for path, bytes in pairs(GOOD) do game[path] = bytes end
  for i = 1, count do
    local case, level = subject("levels/" .. i, damage)
    for path, bytes in pairs(case) do game[path] = bytes end
    levels[i] = ("%q"):format(level)
  end
  game["actors/tour.xml"] = '<Actor type="Tour" tags="ui"><Tour/></Actor>'
  game["game.xml"] = game["game.xml"]:gsub("/>", '><Global type="Tour"/></Game>')
  game["scripts/tour.lua"] = ([[local LEVELS = { %s }
    local Tour = component "Tour" {}
    function Tour:on_any_level_loaded() world.data.loaded = (world.data.loaded or 0) + 1 end
    function Tour:update()
      local level = LEVELS[(world.tick() + 2) / 3]
      if level then pcall(world.load_level, level) else physics.set_tile(9, 9, "ladder") end
      for layer in ipairs(tiles.layers()) do
        pcall(tiles.set, layer, 1, 1, tiles.get(layer, 0, 1) or 2)
        tiles.cell_at(layer, 9, 9)
      end
    end]]):format(table.concat(levels, ", "))
  return harness.troupe({ harness.folder(game), "--ticks", 3 * count + 1, "--eval",
    "print(world.data.loaded)" },
    { env = { SDL_VIDEODRIVER = "dummy" }, timeout = 120 })
end

for name, subject in pairs(SUBJECTS) do
  describe(name, function()
    it("are good before they are damaged", function()
      local result = play_cases(subject, 1, function(text) return text end)
      assert.same({ 0, "1\n", "" }, { result.status, result.out, result.err })
    end)

    for round = 1, ROUNDS do
      local seed = (tonumber(os.getenv("FUZZ_SEED")) or 0) + round
      it("survive the damage of seed " .. seed, function()
        math.randomseed(seed)
        local result = play_cases(subject, FILES_IN_A_ROUND, damaged)
        assert.equal(1, result.status, result.err:sub(-3000))
        assert.is_true(tonumber(result.out) > FILES_IN_A_ROUND / 4, "few of them were played")
      end)
    end
  end)
end
