-- Actor XML and a game's files, through `troupe show` and `troupe check`.
local harness = require "harness"

local STATS = [[
component "Stats" { props = {
  top_speed = prop.number { default = 1, min = 0 }, lives = prop.integer(), title = prop.string(),
  mood = prop.enum { "calm", "angry" }, tint = prop.color(), awake = false, route = prop.path(),
  words = prop.list { of = "string" }, drop = prop.prototype(), cry = prop.sound(),
} }
component "Rider" { requires = { "Stats" } }]]

local function game(files)
  files["scripts/stats.lua"] = STATS
  return harness.folder(files)
end

local function show(files, type)
  local result = harness.troupe { "show", game(files), type or "Rat" }
  assert.equal("", result.err)
  return (result.out:gsub("  +", "  "))
end

local function assert_has(text, part)
  assert(text:find(part, 1, true), ("%q is not in:\n%s"):format(part, text))
end

local function utf16(text)
  return "\xff\xfe" .. text:gsub(".", "%0\0")
end

describe("a prototype", function()
  it("may be the treasure of an OpenClaw game, as written", function()
    local folder = harness.folder { ["actors/coin.xml"] = [[
<Actor type="TreasurePowerup">
  <PositionComponent x="640" y="480"/>
  <ActorRenderComponent><Image>GAME/IMAGES/COINS</Image></ActorRenderComponent>
  <TriggerComponent type="aabb"/>
  <PickupComponent scoreValue="100"/>
</Actor>]], ["levels/one.xml"] = [[
<Level gravity="0"><Spawn type="TreasurePowerup"/><Spawn type="Player" x="650" y="480"/></Level>]] }
    local result = harness.troupe { folder, "--headless", "--level", "levels/one.xml",
      "--ticks", 5, "--eval", "world.data.score" }
    assert.same({ status = 0, out = "100\n", err = "actors/coin.xml:3: warning: there is no image "
      .. "'GAME/IMAGES/COINS' under assets/\n" }, result)
  end)

  it("is found in the current folder, however little else is there", function()
    local function here(files, ...)
      return harness.troupe({ ... }, { cwd = harness.folder(files) })
    end
    assert_has(here({ ["ACTORS/A.XML"] = "<Actor type='Zed'/>" }, "show", "Zed").out, "A.XML")
    assert_has(here({ ["scripts/bat.lua"] = "end" }, "check").err, "scripts/bat.lua:1: error")
    assert_has(here({ ["tests/a_test.lua"] = "test('a', print)" }, "test").out, "\n1 passed")
  end)

  it("is shown and checked without what scripts print", function()
    local folder = game { ["scripts/chatty.lua"] = "print('hello')" }
    assert.equal("", harness.troupe { "check", folder }.out)
    assert.matches("^Hud ", harness.troupe { "show", folder, "Hud" }.out)
  end)

  it("is shown with its records as they could be written", function()
    local clip = '<Clip name="a&amp;b" frames="1-2"><Frame index="2" event="step"/></Clip>'
    local rat = "<Actor type='Rat'><Animation>" .. clip .. "</Animation></Actor>"
    assert_has(show { ["actors/rat.xml"] = rat }, clip)
  end)

  it("inherits property by property, and shows the line that set each", function()
    local shown = show {
      ["actors/base.xml"] = '<Actor type="Base" tags="a b">\n<Stats lives="2"\n words="x y"\n'
        .. ' topSpeed="5"/><Rider/></Actor>',
      ["actors/rat.xml"] = '<Actor type="Rat" parent="base" tags="b c">\n<StatsComponent>\n'
        .. "<Words>one word</Words><Words>two</Words>\n<LIVES> 3 </LIVES></StatsComponent>"
        .. '<Rider remove="true"/></Actor>',
      ["actors/tune.xml"] = '<Patch type="Base"><Stats mood="ANGRY" lives="8"/></Patch>',
    }
    assert_has(shown, "tags: a b c\n")
    assert_has(shown, "top_speed = 5  actors/base.xml:4\n")
    assert_has(shown, "words = one word, two  actors/rat.xml:3\n")
    assert_has(shown, "lives = 3  actors/rat.xml:4\n")
    assert_has(shown, "mood = angry  actors/tune.xml:1\n")
    assert_has(shown, "awake = false  default\n")
    assert.is_nil(shown:find("Rider"))
  end)

  local XML = '<Actor type="Rat">\n'
    .. '<Stats title="a&amp;b" tint="#f80">\n<Lives>4</Lives></Stats></Actor>'
  for name, text in pairs {
    ["a BOM and CRLF"] = "\xef\xbb\xbf" .. XML:gsub("\n", "\r\n"),
    ["UTF-16"] = utf16(XML),
    ["comments anywhere"] = "<!-- a -->" .. XML:gsub("4", "<!-- b -->4<!-- c -->") .. "<!-- d -->",
    ["spaces before the declaration"] = '  <?xml version="1.0"?>' .. XML,
    ["upper-case names"] = XML:gsub("Actor", "ACTOR"):gsub("Stats", "STATS"):gsub("type", "TYPE"),
    ["a schema's name"] = XML:gsub("type=", 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" '
      .. 'xsi:noNamespaceSchemaLocation="troupe.xsd" type='),
  } do
    it("reads the same with " .. name, function()
      assert.equal(show { ["actors/rat.xml"] = XML }, show { ["actors/rat.xml"] = text })
    end)
  end

  it("is found under any spelling of its path, and its backups are not", function()
    local files = { ["Actors/Mes bêtes/RAT.XML"] = XML }
    for _, name in ipairs { ".rat.xml", "rat.xml~", "#rat.xml#", "rat.xml.bak", ".old/rat.xml" } do
      files["Actors/" .. name] = XML
    end
    assert_has(show(files), "title = a&b  Actors/Mes bêtes/RAT.XML:2")
  end)
end)

describe("troupe check", function()
  local ERRORS = {
    { "<Stats topsped='1'/>", "Stats has no property 'topsped' (did you mean 'top_speed'?)" },
    { "<StatComponent/>", "unknown component 'StatComponent' (did you mean 'Stats'?)" },
    { "<Stats lives='1.5'/>", "Stats.lives must be a whole number, not 1.5" },
    { "<Stats top_speed='-1'/>", "Stats.top_speed must be at least 0, not -1" },
    { "<Stats top_speed='1,5'/>", "Stats.top_speed must be a number, not '1,5'" },
    { "<Stats top_speed='nan'/>", "Stats.top_speed must be a number, not 'nan'" },
    { "<Stats top_speed='1e999'/>", "Stats.top_speed must be a finite number, not inf" },
    { "<Stats awake='maybe'/>", "Stats.awake must be true or false, not 'maybe'" },
    { "<Stats mood='angy'/>",
      "Stats.mood must be calm or angry, not 'angy' (did you mean 'angry'?)" },
    { "<Stats tint='#12'/>", "Stats.tint must be a colour" },
    { "<Stats route='1,2 3'/>", "Stats.route must be points" },
    { "<Stats drop='Playr'/>", "unknown prototype 'Playr' (did you mean 'Player'?)" },
    { "<Stats lives='1'><Lives>2</Lives></Stats>", "Stats.lives is set twice" },
    { "<Stats>5</Stats>", "<Stats> holds stray text" },
    { "<Stats/><Stats/>", "A15 has a second <Stats>" },
    { "<Rider/>", "Rider requires Stats: add <Stats/> to A16" },
    { "<Mover/><Physics/>", "A17 cannot have both" },
    { "<Mover on_ground='true'/>", "Mover.on_ground is read-only" },
    { "<Position remove='true'/>", "every actor has a Position" },
  }

  it("reports a missing requirement beside a bad value, but not beside a misspelt name", function()
    local function errors(components)
      local xml = "<Actor type='A'>" .. components .. "</Actor>"
      return harness.troupe({ "check", game { ["actors/a.xml"] = xml } }).err
    end
    assert.matches("Render has no property.*Rider requires Stats", errors "<Rider/><Render q='1'/>")
    assert.not_matches("requires", errors "<Rider/><Stat/>")
  end)

  it("reports every error in one go, each once and at its line", function()
    local lines = {}
    for i, case in ipairs(ERRORS) do
      lines[i] = ("<Actor type='A%d'>%s</Actor>"):format(i, case[1])
    end
    local xml = "<Actors>" .. table.concat(lines, "\n") .. "<Actor type='Whole'/></Actors>"
    local folder = game { ["actors/a.xml"] = xml }
    local result = harness.troupe { "check", folder }
    for i, case in ipairs(ERRORS) do
      assert_has(result.err, ("actors/a.xml:%d: error: %s"):format(i, case[2]))
    end
    assert.equal(#ERRORS, select(2, result.err:gsub("\n", "")))
    assert.same({ 1, "" }, { result.status, result.out })
    assert.equal("true\tfalse\n", harness.troupe { folder, "--headless", "--ticks", 1, "--eval",
      "print(world.has_prototype('Whole'), world.has_prototype('A1'))" }.out)
  end)

  it("mentions a broken prototype once for a level, however often it is placed", function()
    local result = harness.troupe { "check", game {
      ["actors/rat.xml"] = "<Actor type='Rat'><Stats lives='x'/></Actor>",
      ["levels/one.xml"] = "<Level>" .. ("<Spawn type='Rat'/>\n"):rep(50) .. "</Level>",
    } }
    assert.equal("actors/rat.xml:1: error: Stats.lives must be a whole number, not 'x'\n"
      .. "levels/one.xml: error: the prototype 'Rat' has errors "
      .. "(it is defined in actors/rat.xml)\n", result.err)
  end)

  it("explains broken files, parents, levels, assets and game.xml", function()
    local result = harness.troupe { "check", game {
      ["game.xml"] = '<Game widht="1" start="levels/on.xml">\n<Global type="Hdu"/>\n'
        .. '<Action name="jump" keys="Spaec"/></Game>',
      ["actors/a.xml"] = "<Actors><Actor type='A' parent='B'/>\n<Actor type='B' parent='A'/>\n"
        .. "<Actor type='C' parent='Playe'/>\n<Actor type='a'/>\n<Actor/>\n<Actr/></Actors>",
      ["actors/binary.xml"] = "\0\1\2\xff",
      ["actors/cut.xml"] = "<Actor type='Cut'>\n<Stats",
      ["actors/empty.xml"] = "",
      ["actors/latin.xml"] = "<Actor type='Caf\xe9 noir'/>",
      ["actors/curly.xml"] = "<Actor type=“Rat”/>",
      ["actors/rule.xml"] = "<!-- ---- rats ---- --><Actors/>",
      ["actors/off.xml"] = "<!-- <Actor type='Rat'/> -->",
      ["actors/amp.xml"] = "<Actor type='R&D'/>",
      ["actors/deep.xml"] = ("<a>"):rep(5000),
      ["actors/wide.xml"] = "<Actor" .. (" a='1'"):rep(500000) .. "/>",
      ["actors/entity.xml"] = '<!DOCTYPE a [<!ENTITY e SYSTEM "a.xml">]><Actor type="&e;"/>',
      ["levels/one.xml"] = "<Level>\n<Spawn type='Player'><Health mx='1'/></Spawn></Level>",
      ["assets/rat.png"] = "not a picture",
      ["assets/cry.wav"] = "not a sound",
    } }
    for _, part in ipairs {
      "game.xml:1: error: Game has no property 'widht' (did you mean 'width'?)",
      "there is no file 'levels/on.xml' (did you mean 'levels/one.xml'?)",
      "game.xml:2: error: unknown prototype 'Hdu' (did you mean 'Hud'?)",
      "game.xml:3: error:",
      "actors/a.xml:2: error: the parents form a cycle",
      "actors/a.xml:3: error: the parent is an unknown prototype 'Playe' (did you mean 'Player'?)",
      "actors/a.xml:4: error: the prototype 'a' is already defined at actors/a.xml:1",
      "actors/a.xml:5: error: <Actor> needs a type",
      "actors/a.xml:6: error: expected <Actor>, <Actors> or <Patch>, not <Actr>",
      "actors/binary.xml:1: error: malformed XML",
      "actors/cut.xml:2: error: malformed XML",
      "actors/empty.xml:1: error: the file is empty",
      "actors/latin.xml:1: error: malformed XML: this line is not UTF-8",
      "actors/curly.xml:1: error: malformed XML: a value needs straight quotes",
      "actors/rule.xml:1: error: malformed XML: a comment cannot hold two hyphens",
      "actors/off.xml:1: error: malformed XML: the file has no element",
      "actors/amp.xml:1: error: malformed XML: a stray & or <",
      "actors/deep.xml:1: error: elements are nested more than 100 deep",
      "actors/wide.xml: error: an element has more than 1000 attributes",
      "actors/entity.xml:1: error: XML entity declarations are not allowed",
      "levels/one.xml:2: error: Health has no property 'mx' (did you mean 'max'?)",
      "assets/rat.png: error: this is not a PNG",
      "assets/cry.wav: error: cannot read the sound",
    } do assert_has(result.err, part) end
    assert.equal(1, result.status)
  end)

  it("reads maps outside levels/, and says when their art is outside the game", function()
    local map = '<map width="1" height="1" tilewidth="8" tileheight="8">'
      .. '<tileset firstgid="1" source="../../Downloads/cave.tsx"/></map>'
    local result = harness.troupe { "check", game {
      ["maps/a.tmx"] = map, ["maps/notes.xml"] = "<Notes/>", ["docs/b.tmx"] = map,
    } }
    assert.equal("maps/a.tmx:1: error: cannot find the tileset '../../Downloads/cave.tsx': it is "
      .. "outside the game; copy it in, and choose the copy in the map's editor\n", result.err)
  end)

  it("warns of paths to no level, and of files that are not read", function()
    local result = harness.troupe { "check", game {
      ["levels/two.xml"] = "<Level><Actor><Trigger/><Exit level='two.xml'/></Actor></Level>",
      ["scripts/a.lua"] = 'return { "levels/two.xml", "levels/too.xml", "levels/%d.xml" }',
      ["scripts/b.lua.txt"] = "",
      ["actors/c.lua"] = "",
    } }
    assert.same({ status = 0, out = "", err = [[
levels/two.xml:1: warning: there is no file 'two.xml' (did you mean 'levels/two.xml'?)
actors/c.lua: warning: not read: scripts go in scripts/
scripts/b.lua.txt: warning: not read: its name must end in .lua
scripts/a.lua:1: warning: there is no file 'levels/too.xml' (did you mean 'levels/two.xml'?)
]] }, result)
  end)

  it("warns of handlers that nothing triggers, empty layers and missing sounds", function()
    local result = harness.troupe { "check", game {
      ["scripts/keg.lua"] = [[
local Keg = component "Keg" { props = { event = "" } }
function Keg:on_explded() end -- "explded"
function Keg:on_lit() self.actor:send("exploded") self.actor:send("stage_" .. 2) end
function Keg:on_stage_2() end
function Keg:on_any_landed() end
function Keg:on_destroy() end function Keg:on_clip_ended() end function Keg:on_any_saved() end
Keg.states = { initial = "a", a = { on_unheard_of = function() end } }]],
      ["actors/keg.xml"] = "<Actor type='Keg'><Keg event='lit'/><Mover layer='barrels'/>\n"
        .. "<Trigger detects='barrels barels'/>\n<Stats cry='boom'/></Actor>",
    } }
    assert.same({ status = 0, out = "", err = [[
actors/keg.xml:3: warning: there is no sound 'boom' under assets/
scripts/keg.lua:2: warning: on_explded never runs: nothing names the event 'explded' ]] .. [[
(did you mean 'exploded'?)
scripts/keg.lua:7: warning: on_unheard_of never runs: nothing names the event 'unheard_of'
actors/keg.xml:2: warning: nothing is on the layer 'barels' (did you mean 'barrels'?)
]] }, result)
  end)
end)
