-- Patches add up: lists, records, order, and what two mods do to one prototype.
local harness = require "harness"

local function assert_has(text, part)
  assert(text:find(part, 1, true), ("%q is not in:\n%s"):format(part, text))
end

local BAG = [[
component "Bag" { props = {
  size = 1,
  kinds = prop.list { of = "string" },
  offsets = prop.list { of = "number" },
  slots = prop.list { element = "Slot", key = "place", of = { place = "", item = "", count = 1 } },
  notes = prop.list { element = "Note", of = { text = "" } },
} }
for _, name in ipairs { "Lid", "Strap" } do
  component(name) {}.init = function() world.data.order = (world.data.order or "") .. name end
end
function show(list, field)
  local words = {}
  for i, item in ipairs(list) do words[i] = field and item[field] or item end
  return table.concat(words, " ")
end]]

--- A game with a Hero, and a mod for each patch: { a = "<Patch…", b = … }.
local function game(patches, manifests)
  local files = {
    ["game.xml"] = '<Game id="den"/>',
    ["scripts/bag.lua"] = BAG,
    ["actors/hero.xml"] = [[
<Actor type="Hero" tags="player brave">
  <Bag kinds="knives rope" offsets="1 2">
    <Slot place="hand" item="sword"/><Slot place="back" item="cloak" count="2"/>
    <Note text="old"/>
  </Bag>
  <Lid/>
</Actor>]],
  }
  for id, patch in pairs(patches) do
    files["mods/" .. id .. "/mod.xml"] = ('<Mod id="%s">%s</Mod>'):format(id,
      (manifests or {})[id] or "")
    files["mods/" .. id .. "/actors/" .. id .. ".xml"] = patch
  end
  return harness.folder(files)
end

local function hero(inside) return '<Patch type="Hero">' .. inside .. "</Patch>" end

local function ask(folder, lua)
  local line = 'local hero = world.spawn("Hero"); local bag = hero:get("Bag"); print(' .. lua .. ")"
  local result = harness.troupe { folder, "--headless", "--ticks", 1, "--eval", line }
  return result.out:gsub("\n$", ""), result.err
end

local function expect(patches, lua, wanted)
  local out, err = ask(game(patches), lua)
  assert.equal("", err)
  assert.equal(wanted, out)
end

describe("a patch", function()
  it("adds and removes words, beside another mod's", function()
    expect({ a = hero '<Bag kinds="+bombs -knives"/>', b =
      hero '<Bag kinds="+ice +rope -knives"/>' },
      "show(bag.kinds)", "rope bombs ice")
  end)

  it("replaces a list whose words have no sign, and takes a number's sign as its own", function()
    expect({ a = hero '<Bag kinds="stones" offsets="-3 +4"/>' },
      "show(bag.kinds), bag.offsets[1] == -3, #bag.offsets", "stones\ttrue\t2")
  end)

  it("adds records, and replaces one with the same key where it stood", function()
    expect({ a = hero '<Bag><Slot place="Hand" item="axe"/><Note text="a"/></Bag>',
      b = hero '<Bag><Slots><Slot place="belt" item="flask"/></Slots><Note text="b"/></Bag>' },
      'show(bag.slots, "item"), show(bag.notes, "text")', "axe cloak flask\told a b")
  end)

  it("removes the records that match what it says", function()
    local removals = '<Slot item="cloak" remove="true"/><Kinds remove="true">rope</Kinds>'
    expect({ a = hero("<Bag>" .. removals .. "</Bag>") },
      'show(bag.slots, "item"), show(bag.kinds)', "sword\tknives")
  end)

  it("replaces whole lists on request", function()
    expect({ a = hero '<Bag replace="true"><Slot place="belt" item="flask"/></Bag>' },
      'show(bag.slots, "item"), #bag.notes', "flask\t1")
    expect({ a = hero '<Bag replace="true"/>' }, "#bag.slots, #bag.notes, #bag.kinds", "0\t0\t2")
    expect({ a = hero "<Bag><Notes/></Bag>" }, "#bag.slots, #bag.notes", "2\t0")
  end)

  it("edits tags, and puts a component before another", function()
    expect({ a = '<Patch type="Hero" tags="-brave +meek shy"><Strap before="Lid"/></Patch>' },
      'hero:has_tag("brave"), hero:has_tag("meek"), hero:has_tag("shy"), world.data.order',
      "false\ttrue\ttrue\tStrapLid")
  end)

  it("leaves an heir's own list to replace its parent's", function()
    local folder = game { a =
      '<Actor type="Heir" parent="Hero"><Bag><Note text="mine"/></Bag></Actor>' }
    assert.equal("mine", (ask(folder, 'show(world.spawn("Heir"):get("Bag").notes, "text")')))
  end)

  it("names its mistakes, and is then left out", function()
    for patch, message in pairs {
      ['<Bag kinds="+bombs ice"/>'] =
        "a:actors/a.xml:1: error: Bag.kinds must have + or - before every word",
      ['<Bag kinds="+bombs"><Slot remove="maybe"/></Bag>'] = "error: remove must be true or false",
      ['<Bag kinds="+bombs" before="Lidd"/>'] = "(did you mean 'Lid'?)",
      ['<Bag kinds="-knifes"/>'] = "warning: Bag.kinds has no 'knifes' to remove",
    } do
      local out, err = ask(game { a = hero(patch) }, "show(bag.kinds)")
      assert_has(err, message)
      assert.equal("knives rope", out)
    end
  end)

  it("applies to the prototype of a mod whose id comes later", function()
    expect({ a = '<Patch type="Wasp"><Bag size="9"/></Patch>', z =
      '<Actor type="Wasp"><Bag/></Actor>' },
      'world.spawn("Wasp"):get("Bag").size', "9")
  end)

  it("waits for the mod that its if_mod names", function()
    local patch = '<Actors if_mod="z"><Patch type="Wasp"><Bag size="9"/></Patch>' ..
      hero '<Bag size="7"/>' .. "</Actors>"
    local optional = { a = '<Depends id="z" optional="true"/>' }
    assert.same({ "1", "" }, { ask(game({ a = patch }, optional), "bag.size") })
    assert.same({ "7", "" },
      { ask(game({ a = patch, z = '<Actor type="Wasp"><Bag/></Actor>' }, optional), "bag.size") })
    assert_has(select(2, ask(game { a = patch }, "1")), "warning: no mod is called 'z'")
  end)
end)

describe("check", function()
  local function said(first, second, manifests)
    return harness.troupe { "check", game({ a = hero(first), b = hero(second) }, manifests) }.err
  end

  it("lists where unrelated mods overwrite each other", function()
    for _, clash in ipairs {
      { '<Bag size="2"/>', '<Bag size="3"/>', "Bag.size" },
      { '<Bag kinds="+bombs"/>', '<Bag kinds="ice"/>', "Bag.kinds" },
      { '<Bag kinds="+bombs"/>', '<Bag kinds="-bombs"/>', "Bag.kinds 'bombs'" },
      { '<Bag><Slot place="hand" item="axe"/></Bag>', '<Bag><Slot place="hand"/></Bag>',
        "Bag.slots 'hand'" },
      { '<Bag><Note text="a"/></Bag>', '<Bag replace="true"><Note text="b"/></Bag>', "Bag.notes" },
      { '<Bag size="2"/>', '<Bag remove="true"/>', "Bag" },
      { '<Bag remove="true"/>', '<Bag size="2"/>', "Bag.size" },
    } do
      assert.equal("b:actors/b.xml:1: warning: the unrelated mods 'a' and 'b' both change " ..
        clash[3] ..
        "; this overwrites a:actors/a.xml:1\n", said(clash[1], clash[2]))
    end
  end)

  it("is silent where they agree, add up, or one depends on the other", function()
    assert.equal("", said('<Bag size="2"/><Lid remove="true"/>',
      '<Bag size="2"/><Lid remove="true"/>'))
    assert.equal("", said('<Bag kinds="ice"><Note/></Bag>', '<Bag kinds="+bombs"><Note/></Bag>'))
    assert.equal("", said('<Bag size="2"/>', '<Bag size="3"/>',
      { b = '<Depends id="a" optional="true"/>' }))
  end)
end)
