-- What mod.xml declares about other mods and the player's settings, and mods that break a game.
local harness = require "harness"

local function assert_has(text, part)
  assert(text:find(part, 1, true), ("%q is not in:\n%s"):format(part, text))
end

--- `mods` gives each mod's children of <Mod>. Each mod prints its id as it loads.
local function game(mods, files)
  files = files or {}
  files["game.xml"] = files["game.xml"] or '<Game id="den"/>'
  for id, children in pairs(mods) do
    files["mods/" .. id .. "/mod.xml"] = ('<Mod id="%s" version="1">%s</Mod>'):format(id, children)
    files["mods/" .. id .. "/scripts/" .. id .. "_id.lua"] = ("print(%q)"):format(id)
  end
  return harness.folder(files)
end

local function run(folder, ...)
  return harness.troupe { folder, "--headless", "--ticks", 1, ... }
end

local function optional(id, more)
  return ('<Depends id="%s" optional="true" %s/>'):format(id, more or "")
end

describe("an optional dependency", function()
  it("loads first if it is there, and is not missed if not", function()
    assert.same({ out = "z\na\n", err = "", status = 0 }, run(game { a = optional "z", z = "" }))
    assert.same({ out = "a\n", err = "", status = 0 }, run(game { a = optional "z" }))
  end)

  it("may be mutual", function()
    assert.equal("a\nb\n", run(game { a = optional "b", b = optional "a" }).out)
  end)

  it("is not turned on by --mod, and must not be too old", function()
    local off = { ["game.xml"] = '<Game id="den" mods="off"/>' }
    assert.equal("a\n", run(game({ a = optional "z", z = "" }, off), "--mod", "a").out)
    assert_has(run(game { a = optional("z", 'min="2"'), z = "" }).err, "it needs 'z' 2 or later")
  end)
end)

describe("mods that conflict", function()
  local RIVALS = { a = "", b = '<Conflicts id="A"/>' }

  it("are not both loaded, and the command line's wins", function()
    local result = run(game(RIVALS))
    assert.equal("a\n", result.out)
    assert.equal("b:mod.xml:1: warning: the mod 'b' is not loaded: it conflicts with the mod 'a'\n",
      result.err)
    assert.equal("b\n", run(game(RIVALS), "--mod", "b").out)
  end)

  it("turn each other off", function()
    local off = { ["game.xml"] = '<Game id="den" mods="off"/>' }
    local process <close> = harness.start { game(RIVALS, off), "--headless" }
    process:send('mods.set_enabled("a", true)')
    process:wait_until('mods.loaded("a")', "true")
    process:send('mods.set_enabled("b", true)')
    process:wait_until('mods.loaded("b") and not mods.list()[1].enabled', "true")
    assert.equal("", process:err())
  end)
end)

describe("check", function()
  it("lists a key that unrelated mods both use", function()
    local dash = '<Action name="dash" keys="Q"/>'
    local function said(b) return harness.troupe { "check", game { a = dash, b = b } }.err end
    assert_has(said '<Action name="bomb" keys="E q"/>',
      "b:mod.xml:1: warning: the unrelated mods 'a' and 'b' both use key:Q, for 'dash' and 'bomb'")
    assert_has(said '<Action name="dash" keys="E"/>',
      "both bind 'dash'; this overwrites a:mod.xml:1")
    assert.equal("", said(dash))
    assert.equal("", said(optional "a" .. '<Action name="bomb" keys="Q"/>'))
  end)
end)

describe("a mod's settings", function()
  local SETTINGS = [[
<Setting name="fury" type="integer" default="2" min="1" max="5" title="Boss fury"/>
<Setting name="weather" choices="calm rough"/><Setting name="loud" default="yes"/>]]
  local BOSS = {
    ["mods/a/scripts/boss.lua"] = 'component "Boss" { props = { fury = mods.setting("fury") } }',
    ["mods/a/actors/boss.xml"] = '<Actor type="Boss"><Boss/></Actor>',
  }

  it("have defaults, reach live actors, and last into the next run", function()
    local folder = game({ a = SETTINGS }, BOSS)
    local options = { env = { XDG_DATA_HOME = harness.folder {} } }
    local process <close> = harness.start({ folder, "--headless" }, options)
    assert.equal("calm", process:ask('mods.setting("weather", "a")'))
    assert.equal("true", process:ask('mods.setting("loud", "a")'))
    assert.equal("Boss fury", process:ask("mods.list()[1].settings[1].title"))
    process:send('boss = world.spawn("Boss"):get("Boss")')
    assert.equal("2", process:ask("boss.fury"))
    process:send('mods.set_setting("fury", "a", 4)')
    process:wait_until("boss.fury", "4")
    process:stop()
    local again = { folder, "--headless", "--ticks", 1, "--eval", 'mods.setting("fury", "a")' }
    assert.equal("a\n4\n", harness.troupe(again, options).out)
    harness.edit(folder .. "/mods/a/mod.xml", 'max="5"', 'max="3"')
    assert.equal("a\n2\n", harness.troupe(again, options).out)
  end)

  it("refuse what does not fit", function()
    local folder = game { a = SETTINGS }
    for line, message in pairs {
      ['mods.set_setting("fury", "a", 9)'] = "5",
      ['mods.setting("furry", "a")'] = "the mod 'a' has no setting 'furry' (did you mean 'fury'?)",
      ['mods.setting("fury")'] = "name the mod too",
    } do
      local result = run(folder, "--eval", line)
      assert.equal(1, result.status)
      assert_has(result.err, message)
    end
  end)

  it("are checked where they are declared", function()
    for setting, message in pairs {
      ['<Setting default="1"/>'] = "<Setting> needs a name",
      ['<Setting name="a" type="integer" default="9" max="5"/>'] = "the default of 'a' must be",
      ['<Setting name="a" type="enum"/>'] = "needs choices",
      ['<Setting name="a" min="3" max="1" default="2"/>'] = "min must be less than its max",
      ['<Setting name="a"/><Setting name="A"/>'] = "there is already a setting called 'A'",
    } do
      assert_has(run(game { a = setting }).err, message)
    end
  end)
end)

describe("a mod that would break the game", function()
  local function with(files)
    files["scripts/leap.lua"] = 'component "Leap" { props = { height = 1 } }'
    files["actors/fish.xml"] = '<Actor type="Fish"><Leap/></Actor>'
    files["levels/far.xml"] = '<Level><Spawn type="Fish"><Leap height="3"/></Spawn></Level>'
    return game({ a = "", frog = "", z = "" }, files)
  end
  local LOADED = 'mods.loaded("a"), mods.loaded("frog"), mods.loaded("z")'
  local OTHER_LEAP = 'component "Leap" { props = { power = 1 } }'

  it("is named with the clash and left out, even for a level that is yet to come", function()
    local result = run(with { ["mods/frog/scripts/frog.lua"] = OTHER_LEAP }, "--eval",
      LOADED .. ', world.spawn("Fish"):get("Leap").height')
    assert_has(result.out, "true\tfalse\ttrue\t1\n")
    assert.equal("frog:scripts/frog.lua:1: error: the mod 'frog' is not loaded: " ..
      "its component Leap replaces the game's, which breaks " ..
      "levels/far.xml:1: Leap has no property 'height'\n",
      result.err)
  end)

  it("may do so by a file or a prototype", function()
    for path, case in pairs {
      ["scripts/leap.lua"] = { "-- nothing", "its scripts/leap.lua replaces the game's" },
      ["actors/mine.xml"] = { '<Actor type="Fish"><Fins/></Actor>', "its prototype Fish replaces" },
    } do
      local result = run(with { ["mods/frog/" .. path] = case[1] }, "--eval", LOADED)
      assert_has(result.out, "true\tfalse\ttrue\n")
      assert_has(result.err, "the mod 'frog' is not loaded: " .. case[2])
    end
  end)

  it("stays if its replacement fits, or the game was wrong already", function()
    local result = run(with {
      ["mods/frog/scripts/frog.lua"] = 'component "Leap" { props = { height = 2 } }',
      ["actors/typo.xml"] = '<Actor type="Typo"><Leep/></Actor>',
    }, "--eval", LOADED)
    assert_has(result.out, "true\ttrue\ttrue\n")
    assert.equal("actors/typo.xml:1: error: unknown component 'Leep' (did you mean 'Leap'?)\n",
      result.err)
  end)

  it("is refused in a running game too, and loads once it is mended", function()
    local folder = with {
      ["game.xml"] = '<Game id="den" mods="off"/>',
      ["mods/frog/scripts/frog.lua"] = OTHER_LEAP,
    }
    local process <close> = harness.start { folder, "--headless" }
    process:send('fish = world.spawn("Fish"):get("Leap"); fish.height = 7')
    process:send('mods.set_enabled("frog", true)')
    process:wait_for("the mod 'frog' is not loaded")
    assert_has(process:ask("mods.list()[2].problem"), "its component Leap replaces the game's")
    assert.equal("7", process:ask("fish.height"))
    harness.edit(folder .. "/mods/frog/scripts/frog.lua", "Leap", "FrogLeap")
    process:wait_until('mods.loaded("frog")', "true")
    assert.equal("7", process:ask("fish.height"))
  end)
end)

describe("a mod that is turned on in a running game", function()
  it("can spawn its own prototypes as its scripts load", function()
    local process <close> = harness.start { game({ a = "" }, {
      ["game.xml"] = '<Game id="den" mods="off"/>',
      ["mods/a/actors/pet.xml"] = '<Actor type="Pet" tags="pet"><Tail length="3"/></Actor>',
      ["mods/a/scripts/tail.lua"] = 'component "Tail" { props = { length = 1 } }',
      ["mods/a/scripts/main.lua"] = 'world.spawn("Pet")',
    }), "--headless" }
    process:send('mods.set_enabled("a", true)')
    process:wait_until('mods.loaded("a")', "true")
    assert.equal("", process:err())
    assert.equal("3", process:ask('world.first("pet"):get("Tail").length'))
  end)
end)

describe("a test that turns a mod on or changes its setting", function()
  it("leaves the next test, and the next file, with the mods as they were", function()
    local TESTS = [[
      for number = 1, 2 do
        test("round " .. number, function(t)
          t:equal({ mods.loaded("b"), world.spawn("Rock"):add("Dial").value }, { true, 1 })
          mods.set_setting("dial", "a", 5)
          mods.set_enabled("b", false)
          t:step(2)
          t:equal({ mods.loaded("b"), world.spawn("Rock"):add("Dial").value }, { false, 5 })
        end)
      end]]
    local folder = game({ a = '<Setting name="dial" default="1"/>', b = "" }, {
      ["actors/rock.xml"] = '<Actor type="Rock"/>',
      ["mods/a/scripts/dial.lua"] = 'component "Dial" { props = { value = mods.setting("dial") } }',
      ["tests/one_test.lua"] = TESTS,
      ["tests/two_test.lua"] = TESTS,
    })
    assert_has(harness.troupe({ "test", folder }).out, "4 passed, 0 failed")
  end)
end)
