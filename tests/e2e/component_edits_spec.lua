-- The console's commands for components, lists, records and tables, and what they write.
local harness = require "harness"

local ACTORS = [[
<Actors>
  <Actor type="Stall">
    <Shop motto="fresh">
      <Ware name="pear"   price='3'/> <!-- in season -->
      <Ware name="plum" price="5">
        <Deal count="2" off="1"/>
      </Ware>
      <hours open="9"><day>mon</day><day>tue</day></hours>
      <patter>
        <say mood="glad">Hello</say>
        <say>Buy <b>now</b>!</say>
      </patter>
    </Shop>
  </Actor>
  <Actor type="Kiosk" parent="Stall"/>
  <Actor type="Menu">
    <Interface>
      <Panel title="Wares">
        <Text text="Well?"/>
        <Button text="Leave"/>
      </Panel>
    </Interface>
  </Actor>
</Actors>
]]

local LEVEL = [[
<Level>
  <Spawn type="Stall" name="sam" x="10" y="10"/>
  <Spawn type="Kiosk" name="kim" x="40" y="10"/>
</Level>
]]

local MAP = [[
<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="10" tileheight="10">
 <objectgroup id="1" name="cast">
  <object id="1" name="sam" type="Stall" x="10" y="10"><point/></object>
  <object id="2" name="kim" type="Kiosk" x="40" y="10"><point/></object>
 </objectgroup>
</map>
]]

local SCRIPT = [[
component "Shop" { props = {
  motto = "", cries = prop.list { of = "string" },
  wares = prop.list { element = "Ware", fields = {
    name = "", price = 1, tags = prop.list { of = "string" },
    deals = prop.list { element = "Deal", fields = { count = 1, off = 0 } },
  } },
  hours = prop.table(), patter = prop.table { as_written = true },
} }
component "Till" { props = { cash = 0 } }
component "Alarm" { requires = { "Till" } }

local function show(value)
  if type(value) ~= "table" then return tostring(value) end
  local items = {}
  for key, item in pairs(value) do items[#items + 1] = key .. "=" .. show(item) end
  table.sort(items)
  return "{" .. table.concat(items, " ") .. "}"
end

function census()
  local found = {}
  for _, name in ipairs { "sam", "kim" } do
    local actor = world.find(name)
    local shop = actor:get("Shop") or {}
    found[name] = { shop.wares, shop.cries, shop.hours, shop.patter,
      till = actor:get("Till") ~= nil, alarm = actor:get("Alarm") ~= nil }
  end
  return show(found)
end

function wares(name)
  local names = {}
  for i, ware in ipairs(world.find(name):get("Shop").wares) do
    names[i] = ("%s:%g"):format(ware.name, ware.price)
  end
  return table.concat(names, " ")
end
]]

local SAM, KIM = "world.find('sam')", "world.find('kim')"

local function make_game(level)
  local path = level == MAP and "levels/one.tmx" or "levels/one.xml"
  local folder = harness.folder {
    ["game.xml"] = ('<Game id="market" start="%s"/>'):format(path),
    ["actors/cast.xml"] = ACTORS, [path] = level or LEVEL, ["scripts/shop.lua"] = SCRIPT,
  }
  return folder, folder .. "/" .. path
end

local function make_mod()
  return harness.folder { ["mod.xml"] = '<Mod id="fair"/>' }
end

local function play(folder, mod)
  return harness.start { folder, "--headless", mod and "--mod", mod }
end

local function run(game, source)
  assert.equal("true", game:ask(("pcall(function() %s end)"):format(source:gsub("\n", " "))))
end

local function refusal(game, source)
  return game:ask(("select(2, pcall(function() %s end))"):format(source))
end

local function replaced(text, old, new)
  local from, to = assert(text:find(old, 1, true))
  return text:sub(1, from - 1) .. new .. text:sub(to + 1)
end

describe("an edit inside a prototype's value", function()
  local PEAR = [[<Ware name="pear"   price='3'/>]]
  local PLUM = ACTORS:match('<Ware name="plum".-</Ware>')
  for _, case in ipairs {
    { "set('Stall', 'Shop.wares[1].price', 4)", "'3'", "'4'" },
    { "set('Stall', 'Shop.wares[2].deals[1].off', 2)", 'off="1"', 'off="2"' },
    { "insert('Stall', 'Shop.wares[2].deals', { count = 9 })",
      'off="1"/>', 'off="1"/>\n        <Deal count="9"/>' },
    { "insert('Stall', 'Shop.wares[1].deals', {})",
      "'3'/>", "'3'>\n        <Deal/>\n      </Ware>" },
    { "insert('Stall', 'Shop.wares', { name = 'a<b', tags = { 'x', 'y' } }, 2)",
      "season -->", 'season -->\n      <Ware name="a&lt;b" tags="x y"/>' },
    { "delete('Stall', 'Shop.wares[2]')", "\n      " .. PLUM, "" },
    { "reorder('Stall', 'Shop.wares[2]', 1)", PEAR .. " <!-- in season -->\n      " .. PLUM,
      PLUM .. " <!-- in season -->\n      " .. PEAR },
    { "insert('Stall', 'Shop.cries', 'Ripe, cheap')",
      "</patter>", "</patter>\n      <cries>Ripe, cheap</cries>" },
    { "set('Stall', 'Shop.hours.day[2]', 'wed')", "tue", "wed" },
    { "set('Stall', 'Shop.hours.close', 17)", 'open="9"', 'open="9" close="17"' },
    { "delete('Stall', 'Shop.hours.open')", ' open="9"', "" },
    { "delete('Stall', 'Shop.hours.day[1]')", "<day>mon</day>", "" },
    { "set('Stall', 'Shop.patter.children[1].children[1]', 'Hi')", "Hello", "Hi" },
    { "set('Stall', 'Shop.patter.children[1].attributes.mood', 'sad')", "glad", "sad" },
    { "set('Stall', 'Shop.patter.children[2].children[3]', '?')", "!</say>", "?</say>" },
    { "set('Menu', 'Interface.widgets[1].children[2].text', 'Go')", "Leave", "Go" },
    { "insert('Menu', 'Interface.widgets[1].children', { kind = 'Row', children = {} })",
      '"Leave"/>', '"Leave"/>\n        <Row/>' },
    { "delete('Menu', 'Interface.widgets[1].children[1]')", '\n        <Text text="Well?"/>', "" },
    { "add_component('Stall', 'Alarm')", "</Shop>", "</Shop>\n    <Till/>\n    <Alarm/>" },
    { "remove_component('Kiosk', 'Shop')",
      'parent="Stall"/>', 'parent="Stall"><Shop remove="true"/></Actor>' },
  } do
    it("changes only its own bytes: " .. case[1], function()
      local folder = make_game()
      local game <close> = play(folder)
      run(game, "edit." .. case[1] .. " edit.save()")
      assert.equal(replaced(ACTORS, case[2], case[3]), harness.read(folder .. "/actors/cast.xml"))
      assert.equal("", game:err())
    end)
  end

  it("is refused with its cause, and leaves nothing behind", function()
    local game <close> = play((make_game()))
    run(game, "edit.add_component('Kiosk', 'Alarm') edit.save()")
    for source, cause in pairs {
      ["set('Stall', 'Shop.wares[3].price', 1)"] = "Shop.wares has no part at '[3].price'",
      ["set('Stall', 'Shop.wares[1].price', 'dear')"] = "price must be a number",
      ["insert('Stall', 'Shop.motto', 'a')"] = "has no list",
      ["reorder('Stall', 'Shop.wares[1]', 3)"] = "has no place 3",
      ["set('Stall', 'Shop.hours.a b', 1)"] = "XML cannot hold",
      ["add_component('Stall', 'Shop')"] = "has that component already",
      ["add_component('Stall', 'Tll')"] = "Till",
      ["remove_component('Kiosk', 'Till')"] = "Alarm requires Till",
      ["remove_component(" .. KIM .. ", 'Till')"] = "Alarm requires Till",
      ["remove_component('Stall', 'Position')"] = "every actor has a Position",
    } do
      assert.matches(cause, refusal(game, "edit." .. source), 1, true)
      assert.equal("0", game:ask("select('#', edit.unsaved())"))
    end
  end)
end)

describe("an edit of a list in a mod", function()
  it("says only what differs, so that the game's next version still counts", function()
    local folder, mod = make_game(), make_mod()
    local game <close> = play(folder, mod)
    run(game, [[edit.set('Stall', 'Shop.wares[1].price', 7)
      edit.set('Stall', 'Shop.wares[1].price', 8) edit.delete('Stall', 'Shop.wares[2]')
      edit.insert('Stall', 'Shop.wares', { name = 'fig' }) edit.save()]])
    assert.equal([[
<Actors>
  <Patch type="Stall">
    <Shop>
      <Ware name="pear" price="8"/>
      <Ware name="plum" remove="true"/>
      <Ware name="fig"/>
    </Shop>
  </Patch>
</Actors>
]], harness.read(mod .. "/actors/fair_patches.xml"))
    assert.equal(ACTORS, harness.read(folder .. "/actors/cast.xml"))
    harness.edit(folder .. "/actors/cast.xml", "<hours", '<Ware name="yam"/><hours')
    game:wait_until("wares('kim') == 'pear:8 yam:1 fig:1'", true)
    run(game, "edit.reorder('Stall', 'Shop.wares[3]', 1)")
    assert.equal("fig:1 pear:8 yam:1", game:ask("wares('sam')"))
  end)
end)

describe("random edits of components and lists", function()
  local function random_edit()
    local actor = math.random(2) == 1 and SAM or KIM
    local target = ({ actor, actor, "'Stall'", "'Kiosk'" })[math.random(4)]
    local ware, n = ("'Shop.wares[%d]"):format(math.random(2)), math.random(3)
    local component = ({ "'Till'", "'Alarm'" })[math.random(2)]
    local edits = {
      ("insert(%s, 'Shop.wares', { name = '%s' }, 1)"):format(target, ("é&"):rep(n - 1)),
      ("insert(%s, 'Shop.wares', { name = 'w%d', deals = { {} } })"):format(target, n),
      ("insert(%s, %s.deals', { off = %d })"):format(target, ware, n),
      ("insert(%s, %s.tags', '%s')"):format(target, ware, ({ "a", "b c", "d,e" })[n]),
      ("insert(%s, 'Shop.cries', '%s')"):format(target, ({ "a", "b c", "d,e" })[n]),
      ("delete(%s, %s')"):format(target, ware),
      ("delete(%s, %s.deals[1]')"):format(target, ware),
      ("delete(%s, 'Shop.cries[1]')"):format(target),
      ("reorder(%s, %s', %d)"):format(target, ware, n),
      ("set(%s, %s.price', %d)"):format(target, ware, n),
      ("set(%s, %s.name', 'w%d')"):format(target, ware, n),
      ("set(%s, 'Shop.hours.k%d', { deep = %d })"):format(target, n, math.random(9)),
      ("set(%s, 'Shop.patter.children[1].children[1]', 't%d')"):format(target, n),
      ("add_component(%s, %s)"):format(target, component),
      ("remove_component(%s, %s)"):format(target, component),
      "undo()", "save()",
    }
    return "edit." .. edits[math.random(#edits)]
  end

  -- A random edit may ask for what is not there. No other refusal is expected.
  local function is_fair(outcome)
    for _, cause in ipairs { "^done$", "has no p", "already", "no such component", "requires" } do
      if outcome:find(cause) then return true end
    end
  end

  for seed, case in ipairs {
    { "an XML level", LEVEL }, { "one with CRLF", (LEVEL:gsub("\n", "\r\n")) }, { "a map", MAP },
    { "a mod", LEVEL, in_mod = true }, { "a mod of a map", MAP, in_mod = true },
  } do
    it("in " .. case[1] .. " show what the files give, and undo to the same bytes", function()
      math.randomseed(seed)
      local folder, path = make_game(case[2])
      local mod = case.in_mod and make_mod() or nil
      local game <close> = play(folder, mod)
      local first = game:ask("census()")
      for _ = 1, 80 do
        local edit = random_edit()
        local outcome = game:ask(("select(2, pcall(function() %s return 'done' end))"):format(edit))
        assert(is_fair(outcome), edit .. ": " .. outcome)
      end
      run(game, "edit.save()")
      local last = game:ask("census()")
      assert.not_equal(first, last)
      do
        local fresh <close> = play(folder, mod)
        assert.equal(last, fresh:ask("census()"))
        assert.not_matches("error", fresh:err())
      end
      run(game, "while edit.undo() do end edit.save()")
      assert.equal(case[2], harness.read(path))
      assert.equal(ACTORS, harness.read(folder .. "/actors/cast.xml"))
      assert.is_false(harness.exists(folder .. "/actors/patches.xml"))
      assert.is_false(mod and harness.exists(mod .. "/actors/fair_patches.xml") or false)
      assert.equal(first, game:ask("census()"))
    end)
  end
end)
