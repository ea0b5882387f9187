local harness = require "tests.e2e.harness"

-- Only the limit under test is tight: with two, the machine's speed decides which is met first.
local function limited(limits, files)
  files["game.xml"] = ('<Game id="faults" start="levels/one.xml" %s/>'):format(limits)
  return files
end

local function short_of_time(files)
  return limited('script_seconds="0.2"', files)
end

local function short_of_memory(megabytes, files)
  return limited(('script_seconds="600" script_megabytes="%d"'):format(megabytes), files)
end

local function run(files, ...)
  if not files["game.xml"] then limited('script_seconds="600"', files) end
  files["actors/rat.xml"] = [[<Actor type="Rat"><Rat/></Actor>]]
  files["levels/one.xml"] = files["levels/one.xml"]
    or [[<Level><Spawn type="Rat" name="chief"/></Level>]]
  return harness.troupe { "run", harness.folder(files), "--headless", "--ticks", 5, ... }
end

local function rat(body)
  return { ["scripts/rat.lua"] = 'local Rat = component "Rat" {}\n' .. body }
end

local function holds(text, part)
  assert(text:find(part, 1, true), ("%q is not in:\n%s"):format(part, text))
end

local function occurrences(text, pattern)
  return select(2, text:gsub(pattern, ""))
end

local CROWD = "<Level>" .. ('<Spawn type="Rat"/>'):rep(50) .. "</Level>"

describe("a script fault", function()
  it("is reported once, with all that locates it", function()
    local files = rat [[local function bite() error('no teeth') end
      function Rat:update() bite() end]]
    files["levels/one.xml"] = CROWD:gsub("/>", ' name="chief"/>', 1)
    local result = run(files, "--eval", "world.tick()")
    assert.same({ 1, "5\n" }, { result.status, result.out })
    assert.equal(table.concat({
      "scripts/rat.lua:2: error: no teeth",
      "  in Rat of Rat#1 'chief' (package faults); paused until this is fixed",
      "    in 'error'",
      "    scripts/rat.lua:2: in 'bite'",
      "    scripts/rat.lua:3: in the function at line 3\n",
    }, "\n"), result.err)
  end)

  local function expect_stop(files, cause)
    local result = run(files, "--eval", "world.tick()")
    holds(result.err, "scripts/rat.lua:2: error: " .. cause)
    assert.same({ 1, "5\n" }, { result.status, result.out })
  end

  for name, body in pairs {
    ["a loop"] = "function Rat:update() while true do end end",
    ["a loop under pcall"] =
      "function Rat:init() while true do pcall(function() while true do end end) end end",
    ["a loop in a run"] =
      "Rat.states = { initial = 'a', a = { run = function() wait() repeat until false end } }",
    ["a loop as a run is closed"] =
      "Rat.states = { initial = 'a', b = {}, a = { after = { 0, 'b' }, run = function()"
      .. " local _ <close> = setmetatable({}, { __close = function() while true do end end })"
      .. " wait(9) end } }",
    ["a loop as it loads"] = "while true do end",
  } do
    it("stops " .. name, function() expect_stop(short_of_time(rat(body)), "time-out") end)
  end

  it("stops a growing table", function()
    local files = rat(
      "function Rat:update() local t = {} while true do t[#t + 1] = ('x'):rep(1e6) .. #t end end")
    expect_stop(short_of_memory(32, files), "not enough memory")
  end)

  it("stops memory that grows through spawns alone", function()
    local files = rat [[
      component "Heavy" { vars = { bag = { ("x"):rep(5e4):byte(1, -1) } } }
      function Rat:update() for _ = 1, 1000 do world.spawn("Heavy") end end]]
    files["actors/heavy.xml"] = [[<Actor type="Heavy"><Heavy/></Actor>]]
    holds(run(short_of_memory(8, files)).err, "not enough memory")
  end)

  it("stops a game that lives just under the memory cap, and does not crawl", function()
    local files = rat [[
      local kept = {}
      function Rat:update()
        while collectgarbage("count") < 32 * 1024 - 8 do kept = { kept } end
        for _ = 1, 100000 do local _ = {} end
      end]]
    holds(run(short_of_memory(32, files)).err, "not enough memory")
  end)

  for slip, hint in pairs {
    ["function Rat.update() print(self.x) end"] = "declare the method with a colon",
    ["function Rat:update() self.actor.destroy() end"] = "call it with a colon",
    ["function Rat:update() world:spawn('Rat') end"] = "with a dot",
    ["function Rat:update() self:destroy() end"] = "did you mean self.actor:destroy?",
    ["function Rat:init() self.speed = 1 print(self.sped + 1) end"] = "did you mean 'speed'?",
    ["wrld.spawn('Rat')"] = "did you mean 'world'?",
    ["if 1 != 2 then end"] = "~=",
    ["function Rat:onHurt() end"] = "starts with 'on_'",
  } do
    it("comes with a hint for " .. slip, function() holds(run(rat(slip)).err, hint) end)
  end

  it("does not come from a saved property that no longer fits", function()
    local function game(props, body)
      return { ["scripts/rat.lua"] = ('local Rat = component "Rat" { props = { %s } } %s')
        :format(props, body or "") }
    end
    local save = harness.temporary()
    local function load(props)
      return run(game(props), "--load", save,
        "--eval", "local rat = world.find('chief'):get('Rat') print(rat.a, rat.b, rat.c)")
    end
    local before = "a = 1, b = 'x', c = 1"
    run(game(before, "function Rat:init() self.a, self.b, self.c = 9, 'y', 9 end"), "--save", save)
    local changed = load("a = prop.number { default = 2, max = 5 }, b = true, c = 2")
    assert.equal("2\ttrue\t9\n", changed.out)
    holds(changed.err, "warning: the saved Rat.a no longer fits")

    run(game(""), "--save", save)
    assert.equal("Rat#1 'chief'\tnil\tnil\n", load("a = prop.actor 'chief'").out)

    run(game(before, "function Rat:init() self.a = 'own' end"), "--save", save)
    assert.same({ status = 0, out = "own\tx\t1\n", err = "" }, load(before))
  end)

  it("outlasts a save, until the files change", function()
    local body = "function Rat:update() print(world.tick()) assert(world.tick() > 1, 'early') end"
    local save = harness.temporary()
    run(rat(body), "--save", save)
    local same = run(rat(body), "--load", save)
    assert.equal("", same.out)
    holds(same.err, "scripts/rat.lua:2: error: early")
    local fixed = run(rat(body .. " -- fixed"), "--load", save)
    assert.same({ 0, "6\n7\n8\n9\n10\n" }, { fixed.status, fixed.out })
  end)

  it("pauses the whole type at its third time-out", function()
    local files = rat "function Rat:update() print('tried') while true do end end"
    files["levels/one.xml"] = CROWD
    local result = run(short_of_time(files))
    assert.equal(3, occurrences(result.out, "tried"))
    holds(result.err, "Rat has run out of time or memory 3 times, so every instance is paused")
  end)

  it("in one file leaves the others running, and all are reported in one go", function()
    local files = rat "function Rat:init() print('alive') end function Rat:postInit() end"
    files["scripts/a.lua"] = "local = 1"
    files["scripts/b.lua"] = "require 'c'"
    files["scripts/c.lua"] = "\nrequire 'b'"
    files["scripts/d.lua"] = "\0\1\2"
    files["scripts/e.lua"] = "component 'E' { props = {\n\n a = prop.number 'fast' } }"
    files["scripts/f.lua"] = "local F = component 'F' {} F.udpate, F.updated = print, print"
    files["scripts/twin.lua"] = "component 'RatComponent' {}"
    local result = run(files)
    assert.equal("alive\n", result.out)
    holds(result.err, "scripts/a.lua:1: error: ")
    holds(result.err, "scripts/c.lua:2: error: scripts require each other in a circle")
    holds(result.err, "scripts/e.lua:3: error: E: the default of 'a' must be a number")
    holds(result.err, "F.udpate is not a hook (did you mean 'update'?)")
    assert.equal(0, occurrences(result.err, "updated"))
    holds(result.err, "scripts/d.lua:1: error: ")
    holds(result.err, "scripts/twin.lua:1: error: the component Rat is already declared")
    holds(result.err, "warning: Rat.postInit is not a hook (did you mean 'post_init'?)")
  end)

  it("does not come from how a file was saved", function()
    local result = run {
      ["Scripts/Über Ratte.LUA"] =
        "\xEF\xBB\xBFcomponent 'Rat' {}\r\nprint(require 'LIB\\\\word')\r\n",
      ["Scripts/lib/Word.lua"] = "#!/usr/bin/lua\nreturn 'fine'",
      ["Scripts/rat.lua~"] = "@", ["Scripts/.#rat.lua"] = "@", ["Scripts/rat.lua.bak"] = "@",
    }
    assert.same({ status = 0, out = "fine\n", err = "" }, result)
  end)
end)

describe("a script", function()
  it("may spawn its own component as it loads, before the class is whole", function()
    local result = run {
      ["levels/one.xml"] = "<Level/>",
      ["scripts/main.lua"] = [[
        local Rat = component "Rat" {}
        function Rat:init() print("init") end
        world.spawn("Rat")
        function Rat:update() print(world.tick()) self.actor:destroy() end]],
    }
    assert.same({ status = 0, out = "init\n1\n", err = "" }, result)
  end)

  it("gives the same hash whether or not it is drawn", function()
    local files = rat [[
      component "Lazy" { props = { words = { "a" } } }
      function Rat:init() self.other = world.spawn("Lazy") end
      function Rat:draw() self.other:get("Lazy") self.actor:get("Position") math.random() end]]
    files["actors/lazy.xml"] = [[<Actor type="Lazy"><Lazy/></Actor>]]
    local drawn = run(files, "--hash", "--screenshot", harness.temporary(".png"))
    assert.same(run(files, "--hash"), drawn)
  end)
end)

describe("the console", function()
  local function shown(line)
    local files = short_of_time(rat "function Rat:init() self.mood = { 'sly' } end")
    local result = run(files, "--eval", line)
    return result.out .. result.err
  end

  it("shows values readably", function()
    assert.equal('3\ttext\tnil\t{ 1, "a\\n", [5] = 2.5, b = {} }\n',
      shown [[1 + 2, "text", nil, { 1, "a\n", [5] = 2.5, b = {} }]])
    assert.equal("{ me = <cycle> }\n", shown "local t = {} t.me = t return t")
    assert.equal('Rat of Rat#1 \'chief\' { mood = { "sly" } }\n',
      shown "world.find('chief'):get('Rat')")
    holds(shown "world.find('chief'):get('Position')", "facing = 1")
    holds(shown "{ ('x'):rep(500):byte(1, -1) }", "  120,\n  ... 300 more\n}")
  end)

  it("reports a mistake and goes on", function()
    holds(shown "world.cont()", "error: world has no 'cont' (did you mean 'count'?)")
    holds(shown "while true do end", "time-out")
  end)
end)

describe("troupe test", function()
  local function test(files, ...)
    files["game.xml"] = [[<Game id="tested"/>]]
    return harness.troupe { "test", harness.folder(files), ... }
  end

  local function mixed()
    return {
      ["tests/deep/a_test.lua"] = [[
        test("sums", function(t) t:equal(1 + 1, 2) end)
        test("lists", function(t) t:equal({ 1 }, { 2 }) end)
        test("faults", function(t)
          component "Bad" {}.init = error
          t:level '<Level><Actor type="X"><Bad/></Actor></Level>'
        end)
        test("hopes", function(t) t:expect_error("never") end)
        test("waits", function(t) t:step_until(function() end, 3) end)]],
      ["tests/b_test.lua"] = "test(",
      ["tests/inner/game.xml"] = "<Game/>",
      ["tests/inner/tests/c_test.lua"] = "error('belongs to another game')",
    }
  end

  it("says what failed and why", function()
    local result = test(mixed())
    assert.equal(1, result.status)
    assert.equal("1 passed, 5 failed", result.out:match("([^\n]*)\n$"))
    holds(result.out, "FAIL tests/deep/a_test.lua: faults")
    holds(result.err, "tests/deep/a_test.lua:2: error: expected { 2 }, got { 1 }")
    holds(result.err, "no error with 'never' was reported")
    holds(result.err, "still false after 3 ticks")
    holds(result.err, "tests/b_test.lua:1: error: ")
  end)

  it("filters, and fails when nothing ran", function()
    local files = mixed()
    files["tests/b_test.lua"] = nil
    local out = "ok   tests/deep/a_test.lua: sums\n1 passed, 0 failed\n"
    assert.same({ status = 0, out = out, err = "" }, test(files, "--filter", "sums"))
    assert.equal(1, test(files, "--filter", "nothing").status)
    holds(test({}).err, "there are no tests")
  end)

  it("runs a mod's tests in the mod's globals", function()
    local mod = harness.folder {
      ["mod.xml"] = [[<Mod id="extra" version="1"/>]],
      ["scripts/main.lua"] = "OWN = true",
      ["tests/own_test.lua"] = [[test("own", function() assert(OWN) end)]],
    }
    assert.equal("ok   extra:tests/own_test.lua: own\n1 passed, 0 failed\n",
      test(mixed(), "--mod", mod).out)
  end)
end)
