-- `extend`, `extends` and `before`: chains across mods, edits and tools.
local harness = require "harness"

local function assert_has(text, part)
  assert(text:find(part, 1, true), ("%q is not in:\n%s"):format(part, text))
end

local BOSS = [[
local Boss = component "Boss" {
  props = { power = prop.integer { default = 1, min = 1, max = 9, doc = "How hard." } },
  vars = { log = "" },
}
Boss.made = 0
function Boss:init() Boss.made = Boss.made + 1 end
function Boss:slam(how) return "slam " .. how end
Boss.states = {
  initial = "idle",
  idle = { enter = function(self) self.log = self.log .. "idle;" end },
  dance = { run = function(self) wait(0.1); self.log = self.log .. "danced;"; return "idle" end },
}
return Boss]]

local function wrapper(name)
  return ([[
extend "Boss" {
  slam = function(self, inner, how)
    return "%s(" .. inner(self, how) .. ")"
  end,
}]]):format(name)
end

--- `mods` gives each mod's one script.
local function game(mods, more)
  local files = {}
  for path, text in pairs(more or {}) do files[path] = text end
  files["game.xml"] = '<Game id="den" start="levels/a.xml"/>'
  files["scripts/boss.lua"] = BOSS
  files["actors/boss.xml"] = files["actors/boss.xml"] or '<Actor type="Boss"><Boss/></Actor>'
  files["levels/a.xml"] = '<Level><Spawn type="Boss" name="boss"/></Level>'
  files["scripts/main.lua"] = 'function boss() return world.find("boss"):get("Boss") end'
  for id, script in pairs(mods) do
    files["mods/" .. id .. "/mod.xml"] = ('<Mod id="%s"/>'):format(id)
    files["mods/" .. id .. "/scripts/" .. id .. ".lua"] = script
  end
  return harness.folder(files)
end

local function ask(folder, lua, ticks)
  local line = "print(" .. lua .. ")"
  local result = harness.troupe { folder, "--headless", "--ticks", ticks or 1, "--eval", line }
  return result.out:gsub("\n$", ""), result.err
end

local function expect(folder, lua, wanted, ticks)
  assert.same({ wanted, "" }, { ask(folder, lua, ticks) })
end

describe("extend", function()
  it("chains in load order, and leaves the class's own data alive", function()
    expect(game { b = wrapper "b", a = wrapper "a" }, 'boss():slam("hard"), boss().made',
      "b(a(slam hard))\t1")
  end)

  it("adds properties, vars, handlers and states, and changes a default", function()
    local folder = game({ a = [[
local Fury = extend "Boss" {
  props = { fury = 2, power = 5 },
  vars = { slams = 0 },
  states = {
    idle = { enter = function(self, inner) inner(self); self.log = self.log .. "angry;" end },
    dazed = { enter = function(self, inner) inner(self); self.log = self.log .. "dazed;" end },
  },
}
function Fury:on_any_level_loaded(inner, ...) inner(self, ...); return "dazed" end]] },
      { ["actors/boss.xml"] = '<Actor type="Boss"><Boss fury="3"/></Actor>' })
    expect(folder, "boss().fury, boss().power, boss().slams, boss().log",
      "3\t5\t0\tidle;angry;dazed;")
  end)

  it("waits inside a run's inner", function()
    expect(game { a = [[
extend "Boss" { states = { initial = "dance", dance = { run = function(self, inner)
  local next_state = inner(self)
  wait(0.1)
  self.log = self.log .. "bowed;"
  return next_state
end } } }]] }, "boss().log", "danced;bowed;idle;", 20)
  end)

  it("passes on any number of arguments", function()
    expect(game { a = [[
extend "Boss" { count = function(_, _, ...) return select("#", ...) end }
extend "Boss" { count = function(self, inner, a, b, c, d, e) return inner(self, a, b, c, d,
  e) + e end }]] },
      "boss():count(1, 2, 3, 4, 10)", "15")
  end)

  it("names its mistakes, and then changes nothing", function()
    for script, message in pairs {
      ['extend "Bos" {}'] = "cannot extend it: unknown component 'Bos' (did you mean 'Boss'?)",
      ['extend "Mover" {}'] = "Mover is built in, and a script cannot extend it",
      ['extend "Boss" { props = { power = 50 } }'] = "the default of Boss.power must be",
      ['extend "Boss" { vars = { power = 1 } }'] = "'power' is both a property and a var of Boss",
      ['extend "Boss" { states = { idle = { after = { 1, "nap" } } } }'] =
        "Boss has no state 'nap'",
      ['extend({}) {}'] = "extend takes a component's name",
    } do
      local out, err = ask(game { a = script, b = wrapper "b" }, 'boss():slam("x"), boss().power')
      assert_has(err, "a:scripts/a.lua:1: error: ")
      assert_has(err, message)
      assert.equal("b(slam x)\t1", out)
    end
  end)

  it("warns where unrelated mods declare one property", function()
    local fury = 'extend "Boss" { props = { fury = 1 } }'
    assert_has(select(2, ask(game { a = fury, b = fury }, "1")),
      "'a' and 'b' both declare Boss.fury")
  end)

  it("shows in tracebacks, in show and in the editor's definitions", function()
    local folder = game { a = wrapper "a", b = wrapper "b" }
    harness.write(folder .. "/scripts/z.lua",
      'extend "Boss" { post_init = function(self) self:slam() end }')
    local _, err = ask(folder, "1")
    assert.matches("scripts/boss.lua:7:.*a:scripts/a.lua:3:.*b:scripts/b.lua:3:", err)
    assert.matches('%(extend "Boss"%) +b:scripts/b.lua:1\n +%(extend "Boss"%) +a:scripts/a.lua:1',
      harness.troupe({ "show", "Boss" }, { cwd = folder }).out)
    harness.troupe({ "api" }, { cwd = folder })
    assert_has(harness.read(folder .. "/editor/lua/components.lua"),
      "Extended at a:scripts/a.lua:1")
  end)

  it("is rebuilt when either end is edited, and when a mod is toggled", function()
    local folder = game { a = wrapper "a", b = wrapper "b" }
    local process <close> = harness.start { folder, "--headless" }
    local slam = 'boss():slam("x")'
    process:send('boss().log = "kept"')
    harness.edit(folder .. "/scripts/boss.lua", '"slam "', '"SLAM "')
    process:wait_until(slam, "b(a(SLAM x))")
    harness.edit(folder .. "/mods/a/scripts/a.lua", '"a("', '"A("')
    process:wait_until(slam, "b(A(SLAM x))")
    process:send('mods.set_enabled("a", false)')
    process:wait_until(slam, "b(SLAM x)")
    process:send('mods.set_enabled("b", false)')
    process:wait_until(slam, "SLAM x")
    process:send('mods.set_enabled("a", true)')
    process:wait_until(slam, "A(SLAM x)")
    assert.equal("kept", process:ask("boss().log"))
    assert.equal("", process:err())
  end)

  it("is left out, alone, when an edit of the component takes away what it needs", function()
    local folder = game { b = wrapper "b",
      a = 'extend "Boss" { states = { nap = { after = { 1, "dance" } } } }' }
    local process <close> = harness.start { folder, "--headless" }
    process:ask("1")
    harness.write(folder .. "/scripts/boss.lua",
      (BOSS:gsub("dance =", "jig ="):gsub("slam ", "new ")))
    process:wait_until('boss():slam("x")', "b(new x)")
    assert_has(process:err(), "a:scripts/a.lua:1: error: Boss has no state 'dance'")
  end)

  it("given a class, wraps what the script defines, before or after", function()
    expect(game({}, { ["scripts/pet.lua"] = [[
local function loud(class) extend(class) { say = function(self, inner) return inner(self) ..
  "!" end } end
local Pet = component "Pet" {}
loud(Pet)
function Pet:say() return "hi" end
loud(Pet)]] }), 'world.find("boss"):add("Pet"):say()', "hi!!")
  end)
end)

describe("extends", function()
  local TWINS = {
    ["scripts/a_heir.lua"] = [[
local Heir = component "Heir" { extends = "Boss", props = { power = 3, grace = 1 } }
function Heir:bow(depth) return "bow " .. depth end
function Heir:slam(inner, how) return "heir(" .. inner(self, how) .. ")" end]],
    ["actors/boss.xml"] = '<Actor type="Boss"><Boss/><Heir/></Actor>',
  }
  local HEIR = 'world.find("boss"):get("Heir")'

  it("makes a new type from one that may load later, with what mods add to it", function()
    expect(game({ a = wrapper "a" }, TWINS),
      ("%s:slam('x'), %s:bow(2), %s.power, %s.log, boss().power"):format(HEIR, HEIR, HEIR, HEIR),
      "heir(a(slam x))\tbow 2\t3\tidle;\t1")
  end)

  it("follows an edit of its parent", function()
    local folder = game({}, TWINS)
    local process <close> = harness.start { folder, "--headless" }
    process:ask("1")
    harness.edit(folder .. "/scripts/boss.lua", '"slam "', '"SLAM "')
    process:wait_until(HEIR .. ':slam("x")', "heir(SLAM x)")
  end)

  it("names a parent that is unknown, built in, or circular", function()
    for script, message in pairs {
      ['component "A" { extends = "Bos" }'] = "(did you mean 'Boss'?)",
      ['component "A" { extends = "Mover" }'] = "Mover is built in",
      ['component "A" { extends = "B" } component "B" { extends = "A" }'] =
        "'extends' names nothing",
      ['component "A" { extends = "A" }'] = "'extends' names nothing",
    } do
      assert_has(select(2, ask(game { a = script }, "1")), message)
    end
  end)
end)

describe("before", function()
  local ARMOUR = [[
local Armour = component "Armour" { before = { "Health" } }
function Armour:on_damage(event) event.amount = event.amount - 1 end]]
  local ACTORS = [[
<Actors>
  <Actor type="Boss"><Boss/><Health max="9"/></Actor>
  <Actor type="Knight" parent="Boss"><Armour/></Actor>
</Actors>]]

  it("puts a component first, when inherited, added, loaded or reloaded", function()
    local folder = game({}, { ["scripts/armour.lua"] = ARMOUR, ["actors/boss.xml"] = ACTORS })
    local process <close> = harness.start({ folder, "--headless" },
      { env = { XDG_DATA_HOME = harness.folder {} } })
    process:send('world.spawn("Knight", 0, 0, { name = "knight" })')
    process:send('world.find("boss"):add("Armour")')
    local function hit(health)
      for _, name in ipairs { "knight", "boss" } do
        process:send(('world.find(%q):send("damage", { amount = 2 })'):format(name))
        assert.equal(health, process:ask(('world.find(%q):get("Health").current'):format(name)))
      end
    end
    hit "8"
    process:send('world.save("a"); world.load("a")')
    hit "7"
    harness.edit(folder .. "/actors/boss.xml", "<Boss/>", '<Boss power="2"/>')
    process:wait_until("boss().power", "2")
    hit "6"
  end)
end)
