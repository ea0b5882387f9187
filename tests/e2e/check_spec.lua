local harness = require "tests.e2e.harness"

local function check(files)
  files["game.xml"] = "<Game/>"
  return harness.troupe { "check", harness.folder(files) }
end

local function holds(text, part)
  assert(text:find(part, 1, true), ("%q is not in:\n%s"):format(part, text))
end

describe("troupe check", function()
  it("refuses a sound that starts as one and cannot be decoded", function()
    local result = check {
      ["assets/hit.ogg"] = "OggS" .. ("\0"):rep(200),
      ["assets/pop.wav"] = "RIFF" .. ("\0"):rep(200),
      ["assets/good.wav"] = harness.read(harness.root .. "/assets/sounds/pop.wav"),
    }
    assert.equal(1, result.status)
    holds(result.err, "assets/hit.ogg: error: cannot read the sound")
    holds(result.err, "assets/pop.wav: error: cannot read the sound")
    assert.not_matches("good", result.err)
  end)

  it("warns of the missing things that a script names outright, and no others", function()
    local result = check { ["actors/rat.xml"] = '<Actor type="Rat"/>', ["scripts/a.lua"] = [[
      return function(n)
        world.spawn("Ratt", 1, 2)
        audio.play "squeak"
        draw.image('cheese', 0, 0)
        world.spawn("Rat") world.spawn("Rat" .. n) audio.play("step" .. n) -- draw.image("old")
        if world.has_prototype("Wasp") then world.spawn("Wasp") end
      end]] }
    assert.matches("a.lua:2: warning: [^\n]*'Ratt' %(did you mean 'Rat'", result.err)
    assert.matches("a.lua:3: warning: [^\n]*squeak", result.err)
    assert.matches("a.lua:4: warning: [^\n]*cheese", result.err)
    assert.equal(3, select(2, result.err:gsub("warning:", "")))
  end)

  it("finds what only a whole actor shows, in prototypes and placements", function()
    local result = check {
      ["actors/a.xml"] = [[<Actors>
        <Actor type="Shard"><Physics shape="polygon"/></Actor>
        <Actor type="Rat"><Animation start="run"><Clip name="run"/></Animation></Actor>
      </Actors>]],
      ["levels/a.xml"] = '<Level><Spawn type="Rat"><Animation start="ran"/></Spawn></Level>',
    }
    holds(result.err, "actors/a.xml:2: error: Physics.points")
    assert.matches("levels/a.xml:1: warning: [^\n]*'ran'", result.err)
  end)

  it("lets an heir, a placement or a spawn complete a prototype", function()
    local points = '<Physics points="0,0 9,0 0,9"/>'
    local result = check {
      ["actors/a.xml"] = ([[<Actors>
        <Actor type="A"><Physics shape="polygon"/></Actor> <Actor type="Heir" parent="A">%s</Actor>
        <Actor type="B"><Physics shape="polygon"/></Actor>
        <Actor type="C"><Physics shape="polygon"/></Actor>
      </Actors>]]):format(points),
      ["levels/a.xml"] = '<Level><Spawn type="B">' .. points .. "</Spawn></Level>",
      ["scripts/a.lua"] = 'return function(given) world.spawn("C", math.max(1, 2), 0, given) end',
    }
    assert.same({ 0, "" }, { result.status, result.err })
  end)
end)

describe("troupe api", function()
  local game
  before_each(function() game = harness.folder { ["game.xml"] = "<Game/>" } end)

  it("tells lua-language-server what the sandbox has", function()
    if not harness.has_program("lua-language-server") then
      return pending("skipped, as lua-language-server is not on PATH")
    end
    harness.troupe({ "api" }, { cwd = game })
    harness.write(game .. "/scripts/a.lua", [[
return function()
  print(io, debug, os.getenv("HOME"))
  print(os.date("%x", os.time()), package.config, unpack({ 1 }), loadstring("return"))
end]])
    local scratch = harness.folder()
    local result = harness.exec { "lua-language-server", "--check", game, "--checklevel=Warning",
      "--logpath=" .. scratch, "--metapath=" .. scratch }
    for _, problem in ipairs { "global `io`", "global `debug`", "field `getenv`", "3 problems" } do
      holds(result.out, problem)
    end
  end)

  it("puts back the link that Tiled drops from its project, and keeps the rest", function()
    local project = game .. "/editor/troupe.tiled-project"
    local rest = '\n    "folders": [".."],\n    "propertyTypes": [{ "name": "Mine" }]\n}\n'
    harness.write(project, "{" .. rest)
    for _ = 1, 2 do harness.troupe({ "api" }, { cwd = game }) end
    assert.equal('{\n    "objectTypesFile": "objecttypes.xml",' .. rest, harness.read(project))
  end)
end)
