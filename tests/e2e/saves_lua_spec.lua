-- What a save keeps of the scripts' own tables, functions and coroutines when the files change.
local harness = require "harness"

local MAIN = "scripts/main.lua"

local Game = {}
Game.__index = Game

--- A game with one actor, whose component It the script declares. `it` is its `self`.
local function game(script, files)
  files = files or {}
  files["game.xml"] = '<Game id="lua" start="levels/one.xml"/>'
  files["levels/one.xml"] = '<Level><Actor type="A" name="a"><It/></Actor></Level>'
  files[MAIN] = 'local It = component "It" {}\n' .. script
  return setmetatable({ folder = harness.folder(files), save = harness.temporary() }, Game)
end

function Game:edit(old, new, path) harness.edit(self.folder .. "/" .. (path or MAIN), old, new) end

function Game:run(...) return harness.troupe { self.folder, "--headless", ... } end

function Game:play(ticks, ...)
  local result = self:run("--ticks", ticks, "--save", self.save, ...)
  assert.same({ 0, "" }, { result.status, result.err })
end

function Game:resave() self:run("--load", self.save, "--ticks", 1, "--save", self.save) end

--- Loads, plays on, and gives the values of an expression, and the warnings.
function Game:ask(ticks, lua)
  local result = self:run("--load", self.save, "--ticks", ticks,
    "--eval", "local it = world.find('a'):get('It') print(" .. lua .. ")")
  assert.equal(0, result.status, result.err)
  return (result.out:gsub("\n$", "")), result.err
end

function Game:start()
  local running = harness.start { "run", self.folder, "--headless" }
  running:send("it = world.find('a'):get('It')")
  running:ask("it")
  local edits = 0
  function running.edit(old, new, path)
    self:edit(old, new, path)
    edits = edits + 1
    harness.write(self.folder .. "/scripts/zz_mark.lua", "MARK = " .. edits)
    running:wait_until("MARK", edits)
  end
  return running
end

local ITEMS = [[return { { name = "axe", harm = 3, uses = 0 },
  { name = "sword", harm = 5, uses = 0 } }]]
local ARMED = [[local items = require "items"
  function It:init() self.held = items[1] self.held.uses = 7 end
  function It:show()
    return self.held.name, self.held.harm, self.held.uses, self.held == items[2]
  end]]

local COUNTING = [[
  local SPEED, steps, ANGRY = 2, 0, { volume = 1 }
  local function pay(self) self.coins = (self.coins or 0) + 1 wait(1000) end
  function It:init()
    local own = 10
    self.mood = ANGRY
    self.next = function() own = own + 1 steps = steps + 1 return own end
    self.next()
  end
  function It:show() return SPEED, steps, self.mood == ANGRY, self.mood.volume, self.coins end
  It.states = { initial = "paid", paid = { run = function(self) pay(self) end } }
]]

describe("a save, after an edit,", function()
  it("takes retuned constants and keeps changed locals, closures and waits", function()
    local it = game(COUNTING)
    it:play(5)
    it:edit("local SPEED, steps, ANGRY = 2, 0, { volume = 1 }",
      "\nlocal other = function() end\nlocal ANGRY, steps, SPEED = { volume = 9 }, 0, 3")
    it:edit("own + 1", "own + 100")
    assert.same({ "111\t3\t2\ttrue\t9\t1", "" }, { it:ask(5, "it.next(), it:show()") })
  end)

  it("starts a run again if the code of one of its frames has changed", function()
    local it = game(COUNTING)
    it:play(5)
    it:edit("wait(1000)", "wait(999)")
    assert.same({ "2", "" }, { it:ask(5, "it.coins") })
  end)

  it("starts a script's own coroutine again too, with its arguments", function()
    local it = game [[function It:init()
      self.next = coroutine.wrap(function(from, ...)
        for i = from, 9 do coroutine.yield(i, ...) end
      end)
      self.next(3, "more") self.next()
    end]]
    it:play(1)
    assert.equal("5\tmore", (it:ask(0, "it.next()")))
    it:edit("9 do", "8 do")
    it:resave()
    assert.equal("3\tmore", (it:ask(0, "it.next()")))
  end)

  it("knows a list's item by its contents", function()
    local it = game(ARMED, { ["scripts/items.lua"] = ITEMS })
    it:play(1)
    it:edit("return {", 'return { { name = "club", harm = 1, uses = 0 },', "scripts/items.lua")
    assert.same({ "axe\t3\t7\ttrue", "" }, { it:ask(0, "it:show()") })
    it:edit("harm = 3", "harm = 4", "scripts/items.lua")
    assert.same({ "axe\t4\t7\ttrue", "" }, { it:ask(0, "it:show()") })
    it:edit('"axe"', '"pick"', "scripts/items.lua")
    local shown, warnings = it:ask(0, "it:show()")
    assert.equal("axe\t3\t7\tfalse", shown)
    assert.matches("no longer have scripts/items.lua.<item>", warnings, 1, true)
  end)

  for fault, text in pairs { ["does not compile"] = "x x", ["fails as it runs"] = "error('no')" } do
    it("loses nothing while a script " .. fault, function()
      local it = game(COUNTING)
      it:play(5)
      it:edit("It.states", text .. " It.states")
      it:resave()
      it:resave()
      it:edit(text, "")
      assert.same({ "12\t2\t2\ttrue\t1\t1", "" }, { it:ask(5, "it.next(), it:show()") })
    end)
  end

  it("keeps a module's state and functions while the module is away", function()
    local tally = [[local n = 0
      return { seen = { 1 }, make = function() return function() n = n + 1 return n end end }]]
    local it = game("", { ["scripts/tally.lua"] = tally })
    it:play(1, "--eval", [[local tally = require "tally"
      tally.seen[1] = nil world.data.up = tally.make() world.data.up()]])
    os.remove(it.folder .. "/scripts/tally.lua")
    it:resave()
    assert.matches("tally.lua no longer has it", (it:ask(0, "pcall(world.data.up)")), 1, true)
    it:resave()
    harness.write(it.folder .. "/scripts/tally.lua", tally)
    assert.same({ "2\t3\t0", "" },
      { it:ask(0, "world.data.up(), require('tally').make()(), #require('tally').seen") })
  end)

  it("is not stopped by a cache of what load has compiled", function()
    local it = game [[local cache = {}
      function It:sum(text)
        cache[text] = cache[text] or load("return " .. text)
        return cache[text]()
      end
      function It:update() self:sum("1 + 2") end]]
    it:play(2)
    assert.equal("3", (it:ask(0, "it:sum('1 + 2')")))
  end)
end)

describe("the hash", function()
  it("covers a module's table that data holds, and no local that only functions reach", function()
    local it = game([[local items, unseen = require "items", 0
      world.data.items = items
      function It:init() self.bump = function() unseen = unseen + 1 end end]],
      { ["scripts/items.lua"] = ITEMS })
    local function hash(lua)
      return it:run("--ticks", 1, "--eval", lua, "--hash").out
    end
    assert.equal(hash("local _"), hash("world.find('a'):get('It').bump()"))
    assert.not_equal(hash("local _"), hash("require('items')[2].uses = 1"))
  end)
end)

describe("a reload", function()
  it("keeps locals and waits, and gives closures their new code", function()
    local running <close> = game(COUNTING):start()
    running.edit("own + 1", "own + 100")
    running.edit("2, 0, { volume = 1 }", "3, 0, { volume = 9 }")
    assert.equal("111\t3\t2\ttrue\t9\t1", running:ask("it.next(), it:show()"))
    running.edit("3, 0,", "3, 50,")
    assert.equal("50", running:ask("(select(2, it:show()))"))
    running.edit("wait(1000)", "wait(999)")
    running:wait_until("it.coins", 2)
    assert.equal("", running:stop().err)
  end)

  it("keeps a module's progress through a moment in which its file is empty", function()
    local running <close> = game(ARMED, { ["scripts/items.lua"] = ITEMS }):start()
    running.edit(ITEMS, "--", "scripts/items.lua")
    running.edit("--", (ITEMS:gsub("return {", "return { {},"):gsub("3", "4")),
      "scripts/items.lua")
    assert.equal("axe\t4\t7\ttrue", running:ask("it:show()"))
  end)

  it("takes back all that a broken edit did to the world", function()
    local running <close> = game(COUNTING .. [[
      function It:on_reload() self.reloaded = true end
      KEPT = world.spawn("Thing", 1, 2) -- end]],
      {
      ["actors/thing.xml"] = '<Actor type="Thing"/>', ["scripts/other.lua"] = "-- empty",
    }):start()
    running:send("typed = function() return 'typed' end")
    running:ask("typed")
    running.edit("-- empty", [[KEPT:destroy() it.actor:set_position(50, 50) it.next()
      it.actor:remove("It") world.spawn("Thing") error("late")]], "scripts/other.lua")
    running:wait_for("late")
    assert.equal("true\t0.0\t2\tnil\ttyped",
      running:ask("KEPT:alive(), (it.actor:position()), world.count(), it.reloaded, typed()"))
    assert.equal("12\t2\t2\ttrue\t1\t1", running:ask("it.next(), it:show()"))
    running.edit("-- end", "MORE = world.spawn('Thing', 3, 4)")
    assert.equal("true\ttrue\t3", running:ask("KEPT:alive(), MORE:alive(), world.count()"))
    running.edit("KEPT:destroy()", "do return end", "scripts/other.lua")
    assert.equal("true\t3", running:ask("MORE:alive(), world.count()"))
  end)
end)
