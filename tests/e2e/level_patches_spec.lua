-- What a <Patch level> does to unnamed actors and to tiles, in each level format.
local harness = require "harness"
local level_files = require "level_files"

local function assert_has(text, part)
  assert(text:find(part, 1, true), ("%q is not in:\n%s"):format(part, text))
end

local LEVELS = {}

LEVELS["levels/a.xml"] = [[
<Level>
  <Key char="r" spawn="Rat"/>
  <Tiles size="16">
    r.r...
    ......
    ##^###
  </Tiles>
  <Spawn type="King" x="88" y="8"/>
</Level>]]

LEVELS["levels/a.tmx"] = [[
<map orientation="orthogonal" width="6" height="3" tilewidth="16" tileheight="16">
  <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="2" columns="2">
    <image source="t.png" width="32" height="16"/>
    <tile id="0"><properties><property name="collision" value="solid"/></properties></tile>
    <tile id="1"><properties><property name="collision" value="deadly"/></properties></tile>
  </tileset>
  <layer name="ground" width="6" height="3">
    <data encoding="csv">0,0,0,0,0,0, 0,0,0,0,0,0, 1,1,2,1,1,1</data>
  </layer>
  <objectgroup>
    <object id="1" type="Rat" x="8" y="8"/><object id="2" type="Rat" x="40" y="8"/>
    <object id="3" type="King" x="88" y="8"/>
  </objectgroup>
</map>]]

LEVELS["levels/a.wwd"] = level_files.wwd {
  rows = { "....", "....", "1111" }, start = { 32, 60 }, attributes = { { 1 } },
}

local SURVEY = [[
component "Fur" { props = { size = 1 } }
function actors()
  local words = {}
  for _, actor in ipairs(world.with("Fur")) do
    local size = actor:get("Fur").size
    words[#words + 1] = ("%s@%d=%d"):format(actor:type(), actor:position(), size)
  end
  return table.concat(words, " ")
end
function row(number)
  local words = {}
  for column = 0, 5 do words[column + 1] = physics.tile_at(column * 16 + 8, number * 16 + 8) end
  return table.concat(words, " ")
end]]

local function ask(level, patches, lua)
  local files = {
    ["game.xml"] = ('<Game id="den" start="%s"/>'):format(level),
    [level] = LEVELS[level],
    ["levels/t.png"] = harness.read("assets/tiles/cove@16x16.png"),
    ["scripts/survey.lua"] = SURVEY,
    ["actors/cast.xml"] = [[
<Actors>
  <Actor type="Rat"><Fur/></Actor><Actor type="King" parent="Rat" tags="royal"/>
</Actors>]],
  }
  for index, patch in ipairs(patches) do
    files["mods/m" .. index .. "/mod.xml"] = ('<Mod id="m%d"/>'):format(index)
    files["mods/m" .. index .. "/actors/p.xml"] =
      ('<Patch level="%s">%s</Patch>'):format(level, patch)
  end
  local result = harness.troupe {
    harness.folder(files), "--headless", "--ticks", 1, "--eval", "print(" .. lua .. ")",
  }
  return result.out:gsub("\n$", ""), result.err
end

for _, level in ipairs { "levels/a.xml", "levels/a.tmx" } do
  describe("a patch of " .. level, function()
    local function expect(patches, lua, wanted)
      assert.same({ wanted, "" }, { ask(level, patches, lua) })
    end

    it("changes actors by type, heirs too, by tag, and by place", function()
      expect({ '<Change type="rat"><Fur size="2"/></Change>' }, "actors()",
        "Rat@8=2 Rat@40=2 King@88=2")
      expect({ '<Change tag="royal" tags="-royal"><Fur size="3"/><Position x="72"/></Change>' },
        'actors(), world.count("royal")', "Rat@8=1 Rat@40=1 King@72=3\t0")
      expect({ '<Change x="30" y="0"><Fur size="4"/></Change>' }, "actors()",
        "Rat@8=1 Rat@40=4 King@88=1")
    end)

    it("removes the same actor as another mod, and no second one", function()
      local removal = '<Remove type="Rat" x="10" y="8"/>'
      expect({ removal, removal }, "actors()", "Rat@40=1 King@88=1")
    end)

    it("changes tiles, and places actors by character", function()
      local tiles = [[
<Key char="k" spawn="King"/>
<Tiles column="1" row="1"><Key char="x" like="2,2"/>
  #=kx
  ?H.
</Tiles>]]
      expect({ tiles }, "row(1), row(2), actors()", "empty solid one_way empty deadly empty\t" ..
        "solid solid ladder empty solid solid\tRat@8=1 Rat@40=1 King@88=1 King@56=1")
    end)

    it("names what it cannot do, and keeps the level", function()
      for patch, message in pairs {
        ['<Change type="Ratt"/>'] =
          "warning: the level has no Ratt to change (did you mean 'Rat'?)",
        ['<Remove x="900" y="0"/>'] =
          "warning: the level has no actor within 64 of 900,0 to remove",
        ["<Remove/>"] = "error: <Remove> needs a 'name', a 'type', a 'tag', or 'x' and 'y'",
        ['<Change type="Rat"><Fur sise="2"/></Change>'] = "error: Fur has no property 'sise'",
        ['<Tiles column="5" row="0">##</Tiles>'] = "error: the level has no cell at 6,0",
        ["<Tiles>#</Tiles>"] = "error: a patch's <Tiles> needs a 'column' and a 'row'",
        ['<Tiles column="0" row="0" layer="sky">#</Tiles>'] = "no layer of tiles called 'sky'",
      } do
        local out, err = ask(level, { patch }, "actors()")
        assert_has(err, "m1:actors/p.xml:1: ")
        assert_has(err, message)
        assert.equal("Rat@8=1 Rat@40=1 King@88=1", out)
      end
    end)

    it("warns where two mods change one value", function()
      local function size(number)
        return ('<Change type="King"><Fur size="%d"/></Change>'):format(number)
      end
      assert_has(select(2, ask(level, { size(2), size(3) }, "1")),
        "'m1' and 'm2' both change Fur.size")
    end)
  end)
end

describe("a patch of a Claw level", function()
  it("changes its tiles and its player", function()
    local patch = [[
<Tiles column="2" row="1">#^</Tiles><Change tag="player"><Fur size="5"/></Change>]]
    assert.same({ "solid\tdeadly\t5", "" }, { ask("levels/a.wwd", { patch },
      'physics.tile_at(160, 96), physics.tile_at(224, 96), ' ..
      'world.first("player"):get("Fur").size') })
  end)
end)
