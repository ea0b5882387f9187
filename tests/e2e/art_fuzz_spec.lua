-- Damages good Aseprite files and atlases at random, and checks that reading, playing and drawing
-- survive them. FUZZ_ROUNDS makes a longer run, and FUZZ_SEED another one.
local art = require "art_files"
local files = require "level_files"
local harness = require "harness"

local ROUNDS = tonumber(os.getenv("FUZZ_ROUNDS")) or 1
local FILES_IN_A_ROUND = 200

local NUMBERS = { 0, 1, 2, 3, 4, 8, 16, 255, 256, 4096, 16384, 32767, 32768, 65535 }
local VALUES = { "-1", "0.5", "1e300", "-1e300", "4294967296", "null", "true", "[]", "{}", '""',
  '"a/b_1"', '"99999999999"', '"pingpong"' }

local function pick(list) return list[math.random(#list)] end

local function sprite(bits)
  local function pixels(count) return ("\1\2\3\200"):sub(1, bits // 8):rep(count) end
  return art.aseprite { width = 4, height = 4, bits = bits, composes_groups = true, {
    art.old_palette { 1, 2 }, art.palette { 0xff, 0xff0000ff }, art.tileset(0, 2, 2, pixels(8)),
    art.layer { background = true }, art.layer { group = true, blend = 1 },
    art.layer { depth = 1, blend = 12 }, art.layer { depth = 1, tileset = 0 },
    art.cel(0, { width = 4, height = 4, raw = true, pixels = pixels(16) }),
    art.cel(2, { width = 2, height = 3, x = -1, z = 1, pixels = pixels(6) }),
    art.cel(3, { width = 2, y = 1, tiles = { 1, 1 | 7 << 29 } }),
    art.tags { { "idle", 0, 2, 2 }, { "hit", 1, 2, 3, 3 } },
    art.slice("part", { { 0, 1, 1, 2, 2, 1, 1 }, { 2, 0, 0, 0, 0, 0, 0 } }), milliseconds = 5,
  }, { art.cel(2, { link = 0 }), art.cel(3, { link = 0 }), milliseconds = 20 },
    { art.palette { 7 } } }
end

local SPRITES = { sprite(8), sprite(16), sprite(32) }
local FRAMES = {
  { "x/idle_1.png", 0, 0, 4, 3, '"rotated": true, "duration": 10, "pivot": { "x": 1, "y": 0 }' },
  { "x/idle_2.png", 4, 4, 3, 3, [["spriteSourceSize": { "x": 1, "y": 1, "w": 3, "h": 3 },
    "sourceSize": { "w": 6, "h": 5 }]] },
}
local ATLASES = { art.atlas("p.bmp", FRAMES), art.atlas("p.bmp", FRAMES, [=[
  "frameTags": [{ "name": "idle", "from": 0, "to": 1, "direction": "reverse", "repeat": "2" }],
  "slices": [{ "name": "part", "keys": [{ "frame": 1, "pivot": { "x": 1, "y": 1 },
    "bounds": { "x": 1, "y": 1, "w": 2, "h": 2 } }] }]]=]) }

local function damage_bytes(bytes)
  local at = math.random(3) == 1 and math.random(32) or math.random(#bytes + 1)
  if math.random(20) == 1 then return bytes:sub(1, at) end
  local new = math.random(2) == 1 and ("<I2"):pack(pick(NUMBERS))
    or string.char(math.random(0, 255))
  return bytes:sub(1, at - 1) .. new .. bytes:sub(at + #new)
end

--- Mostly leaves it well-formed, so that the damage gets past Jansson.
local function damage_json(text)
  local values = {}
  for first, after in text:gmatch(': ()[^,{}%[ ]+()') do values[#values + 1] = { first, after } end
  for first, after in text:gmatch(": ()%b{}()") do values[#values + 1] = { first, after } end
  if #values == 0 or math.random(10) == 1 then return damage_bytes(text) end
  local value = pick(values)
  return text:sub(1, value[1] - 1) .. pick(pick { NUMBERS, VALUES }) .. text:sub(value[2])
end

local function play(extension, seeds, damage)
  local game = {
    ["game.xml"] = '<Game id="fuzz" width="64" height="64"/>',
    ["assets/p.bmp"] = files.bmp(8, 8, function(x, y) return x * y end),
  }
  local actors = { '<Actor><Mover gravity_scale="0" width="2" height="2"/></Actor>' }
  for i = 1, FILES_IN_A_ROUND do
    local bytes = pick(seeds)
    for _ = 1, damage and math.random(3) or 0 do bytes = damage(bytes) end
    game[("assets/%d%s"):format(i, extension)] = bytes
    actors[#actors + 1] = ([[<Actor><Render image="@"/><Animation from="@"/><Trigger/></Actor>
      <Actor><Render image="@#%s" frame="2"/></Actor>]])
        :format(damage and pick { "part", "x", "2" } or "2")
      :gsub("@", i)
  end
  game["levels/a.xml"] = "<Level>" .. table.concat(actors) .. "</Level>"
  return files.play(game, "levels/a.xml", "print('survived')",
    { "--ticks", 10, "--screenshot", harness.temporary(".png") })
end

for name, subject in pairs {
  ["Aseprite files"] = { ".ase", SPRITES, damage_bytes },
    atlases = { ".json", ATLASES, damage_json },
} do
  describe(name, function()
    it("are fine before they are damaged", function()
      assert.same({ status = 0, out = "survived", err = "" }, play(subject[1], subject[2]))
    end)

    it("crash nothing when they are damaged", function()
      math.randomseed(tonumber(os.getenv("FUZZ_SEED")) or 1)
      for _ = 1, ROUNDS do
        local result = play(table.unpack(subject))
        assert.same({ 1, "survived" }, { result.status, result.out }, result.err)
      end
    end)
  end)
end
