local harness = require "tests.e2e.harness"

local ACTORS = [[<Actors><Actor type="Rat"><Rat/></Actor><Actor type="Plain"/></Actors>]]
local LEVEL = [[<Level>
  <Spawn type="Rat" name="rat"/>
  <Spawn type="Rat" name="chief"><Rat/></Spawn>
</Level>]]

--- A running game whose `rat` global is an instance, with `save` and `edit` for its scripts.
local function play(files)
  files["game.xml"] = [[<Game id="reload" start="levels/one.xml"/>]]
  files["actors/cast.xml"] = files["actors/cast.xml"] or ACTORS
  files["levels/one.xml"] = files["levels/one.xml"] or LEVEL
  files["scripts/zz_mark.lua"] = "MARK = 0"
  local folder = harness.folder(files)
  local game = harness.start { "run", folder, "--headless" }
  game:send("rat = world.find('rat'):get('Rat')")
  game:ask("rat")
  local marks = 0
  -- Writes are taken in order, so once the mark shows, the one before it has been too.
  function game.settle()
    marks = marks + 1
    harness.write(folder .. "/scripts/zz_mark.lua", "MARK = " .. marks)
    game:wait_until("MARK", marks)
  end
  function game.save(path, text)
    path = folder .. "/" .. path
    if text then harness.write(path, text) else os.remove(path) end
    game.settle()
  end
  function game.edit(path, old, new)
    harness.edit(folder .. "/" .. path, old, new)
    game.settle()
  end
  game.path = folder
  return game
end

local RAT = "scripts/rat.lua"

describe("reloading a script", function()
  it("brings new functions to instances, timers and handlers, and keeps state", function()
    local game <close> = play { [RAT] = [[
      local Rat = component "Rat" { vars = { inits = 0, reloads = 0 } }
      local word = "old"
      function Rat:init() self.inits = self.inits + 1 self:every(0, "beat") end
      function Rat:beat() self.timer = word end
      function Rat:on_reload() self.reloads = self.reloads + 1 end
      function Rat:on_any_ask() self.answer = word end
    ]] }
    game.edit(RAT, '"old"', '"new" function Rat:update() self.updated = true end')
    game:send("world.emit('ask')")
    game:wait_until("rat.timer, rat.answer, rat.updated, rat.inits, rat.reloads",
      "new\tnew\ttrue\t1\t1")
    assert.equal("", game:stop().err)
  end)

  it("follows added, changed and removed properties and vars", function()
    local game <close> = play { [RAT] = [[
      local Rat = component "Rat" {
        props = { speed = 1, hp = 5, old = "x", kind = 1 }, vars = { kept = 1, cleared = 1 },
      }
      function Rat:on_changed(name) self.changed = (self.changed or "") .. name .. " " end
    ]] }
    game:send("rat.hp, rat.cleared = 2, nil")
    game:send("own = world.spawn('Rat', 0, 0, { Rat = { speed = 1 } }):get('Rat')")
    game:ask("own")
    game.edit(RAT, [[speed = 1, hp = 5, old = "x", kind = 1 }, vars = { kept = 1,]],
      [[speed = 9, hp = 5, new = { "y" }, kind = "k" }, vars = { kept = 7, added = {},]])
    assert.equal("9\t2\tnil\ty\tk", game:ask("rat.speed, rat.hp, rat.old, rat.new[1], rat.kind"))
    assert.equal("1\tnil\t0", game:ask("rat.kept, rat.cleared, #rat.added"))
    assert.equal("kind speed \t1", game:ask("rat.changed, own.speed"))
  end)

  it("finds an actor that is named and placed in one edit", function()
    local game <close> = play { [RAT] = [[component "Rat" { props = { home = prop.actor() } }]] }
    game.edit("levels/one.xml", 'name="rat"/>',
      'name="rat"><Rat home="hole"/></Spawn><Spawn type="Plain" name="hole"/>')
    game:wait_until("rat.home and rat.home:name()", "hole")
    assert.equal("", game:stop().err)
  end)

  it("hears of hooks that another script adds to a class", function()
    local game <close> = play {
      [RAT] = [[return component "Rat" {}]],
      ["scripts/extra.lua"] = [[require("rat").update = function(self) self.word = "old" end]],
    }
    game:wait_until("rat.word", "old")
    game.edit("scripts/extra.lua", "old", "new")
    game:wait_until("rat.word", "new")
  end)

  it("starts a run again only for its own script, and never calls enter again", function()
    local game <close> = play { ["scripts/other.lua"] = "-- one", [RAT] = [[
      local Rat = component "Rat" { vars = { enters = 0, runs = 0 } }
      Rat.states = { initial = "nap", awake = {}, nap = {
        enter = function(self) self.enters = self.enters + 1 end,
        run = function(self) self.runs = self.runs + 1 wait(1000) return "awake" end,
      } }
    ]] }
    game.save("scripts/other.lua", "-- two")
    assert.equal("nap\t1\t1", game:ask("rat.state, rat.enters, rat.runs"))
    game.edit(RAT, "1000", "0.05")
    game:wait_until("rat.state, rat.enters, rat.runs", "awake\t1\t2")
  end)

  it("handles states that come and go", function()
    local plain = [[local Rat = component "Rat" {} ]]
    local game <close> = play { [RAT] = plain }
    game.save(RAT, plain
      .. [[Rat.states = { initial = "a", a = { after = { 999, "b" } }, b = {} }]])
    assert.equal("a", game:ask("rat.state"))
    game.edit(RAT, "999", "0")
    game:wait_until("rat.state", "b")
    game.save(RAT, plain .. [[Rat.states = { initial = "c", a = {}, c = {} }]])
    assert.equal("c", game:ask("rat.state"))
    game.save(RAT, plain)
    assert.equal("nil", game:ask("rat.state"))
    assert.equal("", game:stop().err)
  end)

  it("changes nothing when the edit is broken", function()
    local good = [[
      local Rat = component "Rat" { props = { speed = 1 } }
      function Rat:word() return "old" end
      LEAK, world.data.leak = "old", "old"
    ]]
    local game <close> = play { [RAT] = good }
    local new = good:gsub("old", "new"):gsub("speed = 1", "speed = 2")
    for message, tail in pairs {
      ["rat.lua:4: error: unexpected symbol"] = "@",
      ["rat.lua:4: error: late"] = "world.spawn('Plain') error('late')",
      ["has no state 'x'"] = "Rat.states = { initial = 'x' }",
      ["already declared at scripts/rat.lua:1"] = "component 'Rat' {}",
    } do
      game.save(RAT, new .. tail)
      game:wait_for(message)
      assert.equal("old\t1\t2", game:ask("rat:word(), rat.speed, world.count()"))
      assert.equal("old\told", game:ask("LEAK, world.data.leak"))
    end
    game.save(RAT, "")
    game:wait_for("Rat is no longer declared")
    game.save(RAT, new)
    assert.equal("new\t2\ttrue", game:ask("rat:word(), rat.speed, rat.actor:get('Rat') == rat"))
  end)

  it("takes back a broken edit's events and deep writes", function()
    local good = [[
      local Rat = component "Rat" { vars = { bag = { 1 } } }
      function Rat:on_any_boo() self.scared = true end
      STATS = STATS or { best = { 1 } }
      world.data.deep = world.data.deep or { 1 }
    ]]
    local counter = "local n = 0 return function(by) n = n + by return n end"
    local game <close> = play { [RAT] = good, ["scripts/count.lua"] = counter }
    game.save(RAT, good .. [[
      STATS.best[1], world.data.deep[1], world.gravity = 2, 2, 2
      world.find("rat"):get("Rat").bag[1] = 2
      require("count")(5)
      world.emit("boo")
      world.data = {}
      world.load_level("levels/one.xml")
      world.quit()
      error("late")
    ]])
    game:wait_for("late")
    assert.equal("1\t1\t1", game:ask("STATS.best[1], world.data.deep[1], rat.bag[1]"))
    assert.equal("nil\t900.0\t0", game:ask("rat.scared, world.gravity, require('count')(0)"))
    assert.equal("true", game:ask("rat.actor:alive()"))
  end)

  it("replaces a module's functions where they are keys", function()
    local game <close> = play {
      [RAT] = [[component "Rat" {}]],
      ["scripts/moves.lua"] = [[return { hop = function() return "old" end }]],
    }
    game:send("rat.uses = { [require('moves').hop] = 3 }")
    game:ask("rat.uses")
    game.edit("scripts/moves.lua", "old", "new")
    assert.equal("3\tnew", game:ask("rat.uses[require('moves').hop], next(rat.uses)()"))
  end)

  it("keeps what a good module did for a script that then fails", function()
    local game <close> = play { [RAT] = [[component "Rat" {}]] }
    harness.write(game.path .. "/scripts/tools.lua", "TOOL = 1")
    game.save(RAT, [[require "tools" LOST = 1 error("late")]])
    assert.equal("1\tnil", game:ask("TOOL, LOST"))
  end)

  it("wakes paused instances where they stopped", function()
    local game <close> = play { ["scripts/other.lua"] = "", [RAT] = [[
      local Rat = component "Rat" { vars = { tries = 0 } }
      function Rat:init() self.tries = self.tries + 1 assert(FIRST, "in init") end
      function Rat:post_init() self.ready = true end
      Rat.states = { initial = "a", b = {}, a = { run = function()
        assert(SECOND, "in run")
        world.spawn("Cheese")
        return "b"
      end } }
    ]] }
    game.save("scripts/other.lua", "-- unrelated")
    assert.equal("1\tnil", game:ask("rat.tries, rat.ready"))
    game.edit(RAT, "FIRST", "true")
    assert.equal("2\ttrue\ta", game:ask("rat.tries, rat.ready, rat.state"))
    game.edit(RAT, "SECOND", "true")
    game:wait_for("Cheese")
    game.save("actors/cheese.xml", [[<Actor type="Cheese"/>]])
    game:wait_until("rat.state, rat.tries", "b\t2")
    assert.equal(1, select(2, game:stop().err:gsub("error: in init", "")))
  end)

  it("reloads a module's users, and what they hold of it", function()
    local game <close> = play {
      ["scripts/lib/deep.lua"] = "return 'old'",
      ["scripts/lib/thing.lua"] = [[
        local word = require "lib.deep"
        local Thing = {}
        Thing.__index = Thing
        function Thing.say() return word end
        return Thing
      ]],
      [RAT] = [[
        local Thing = require "lib.thing"
        local Rat = component "Rat" {}
        function Rat:init() self.bag = { { setmetatable({}, Thing) }, say = Thing.say } end
        function Rat:all()
          local thing = self.bag[1][1]
          return Thing.say(), self.bag.say(), thing:say(), getmetatable(thing) == Thing
        end
      ]],
    }
    for _, word in ipairs { "new", "newer" } do
      game.save("scripts/lib/deep.lua", ("return %q"):format(word))
      assert.equal((word .. "\t"):rep(3) .. "true", game:ask("rat:all()"))
    end
    game.save("scripts/lib/deep.lua", nil)
    game:wait_for("module 'lib.deep' not found")
    assert.equal("newer", game:ask("(rat:all())"))
    game.save("scripts/lib/deep/init.lua", "return 'moved'")
    assert.equal("moved", game:ask("(rat:all())"))
  end)

  it("takes new, moved and deleted files", function()
    local game <close> = play { [RAT] = [[
      local Rat = component "Rat" {}
      function Rat:on_destroy() print("farewell") end
    ]] }
    game.save("scripts/new/cat.lua", [[component "Cat" { props = { lives = 9 } }]])
    assert.equal("9", game:ask("rat.actor:add('Cat').lives"))
    assert(os.rename(game.path .. "/" .. RAT, game.path .. "/scripts/new/rodent.lua"))
    game.settle()
    assert.equal("true", game:ask("rat.actor:get('Rat') == rat"))
    game.save("scripts/new/rodent.lua", nil)
    game:wait_until("table.concat(rat.actor:components(), ' ')", "Position Cat")
    game:wait_for("farewell")
    game.save(RAT, [[component "Rat" { props = { back = true } }]])
    assert.equal("true", game:ask("rat.actor:get('Rat').back"))
  end)

  it("lets a game's component give way to the standard one again", function()
    local game <close> = play {
      [RAT] = [[component "Rat" {}]],
      ["scripts/health.lua"] = [[component "Health" { props = { own = true } }]],
    }
    game:send("health = rat.actor:add('Health')")
    assert.equal("true", game:ask("health.own"))
    game.save("scripts/health.lua", nil)
    game:wait_until("health.own, type(health.max)", "nil\tnumber")
  end)

  it("does not spawn again what a script spawned as it loaded", function()
    local game <close> = play { [RAT] = [[component "Rat" {}]], ["scripts/main.lua"] = [[
      A, B, C = world.spawn("Plain", 1, 1), world.spawn("Plain", 1, 1), world.spawn("Plain", 2, 2)
    ]] }
    game:send("a, b, c = A, B, C")
    game:ask("a")
    game.edit("scripts/main.lua", "2, 2", "3, 3")
    assert.equal("true\ttrue\tfalse\t5", game:ask("a == A, b == B, c:alive(), world.count()"))
  end)
end)
