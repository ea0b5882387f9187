-- assets.read, assets.json and assets.list.
local harness = require "harness"

local function evaluate(files, code)
  files["game.xml"] = '<Game id="data"/>'
  return harness.troupe { harness.folder(files), "--headless", "--ticks", "1", "--eval", code }
end

local function assert_holds(files, code)
  local run = evaluate(files, code)
  assert.equal(0, run.status, run.err)
end

local function assert_refused(files, code, message)
  local run = evaluate(files, code)
  assert.is_not.equal(0, run.status)
  assert.truthy(run.err:find(message, 1, true), run.err)
end

describe("assets.read", function()
  it("gives the same text however it was saved or named", function()
    assert_holds({ ["assets/Talk/smith.txt"] = "\u{feff}Dzień\r\ndobry\r\n", ["assets/e"] = "" }, [[
      assert(assets.read("talk/smith.txt") == "Dzień\ndobry\n")
      assert(assets.read(".\\talk\\..\\TALK\\smith.txt") == "Dzień\ndobry\n")
      assert(assets.read("e") == "")]])
  end)

  it("gives other bytes only on request", function()
    local files = { ["assets/a.csv"] = "name\r\ncaf\xe9\0" }
    assert_refused(files, "assets.read('a.csv')", "assets/a.csv:2: this is not UTF-8 text")
    assert_holds(files, [[assert(assets.read("a.csv", { binary = true }) == "name\r\ncaf\xe9\0")]])
  end)

  it("stays under assets/, and suggests a name", function()
    assert_refused({}, "assets.read('../game.xml')", "leads out of assets/")
    assert_refused({ ["assets/items.json"] = "1" }, "assets.read('itmes.json')",
      "did you mean 'assets/items.json'")
  end)
end)

describe("assets.json", function()
  it("gives plain Lua values", function()
    local text = '\u{feff}{"a": [1, 2.5, "\\u00e9", true, {}],\r\n"none": null, "1": false}'
    assert_holds({ ["assets/a.json"] = text }, [[
      local data = assets.json("a.json")
      assert(math.type(data.a[1]) == "integer" and data.a[2] == 2.5 and data.a[3] == "é")
      assert(data.a[4] == true and next(data.a[5]) == nil and data.none == nil)
      assert(data["1"] == false)]])
  end)

  it("names the line of a mistake", function()
    for text, message in pairs {
      ['{\n"a": 1,\n}'] = ":3: error: malformed JSON",
      ['{\n"a": 1,\n"a": 2}'] = ":3: error: malformed JSON: duplicate object key",
      ["\n" .. ("["):rep(100000)] = ":2: error: JSON may be nested at most 100 deep",
      [""] = ":1: error: malformed JSON",
    } do
      assert_refused({ ["assets/a.json"] = text }, "assets.json('a.json')", "a.json" .. message)
    end
  end)
end)

describe("assets.list", function()
  it("joins the layers, in natural order", function()
    assert_holds({
      ["assets/q/10.txt"] = "", ["assets/q/2.txt"] = "game", ["assets/q/z/1.txt"] = "",
      ["mods/m/mod.xml"] = '<Mod id="m"/>', ["mods/m/assets/q/2.txt"] = "mod",
      ["mods/m/assets/q/3.txt"] = "",
    }, [[
      assert(table.concat(assets.list("q/"), " ") == "q/2.txt q/3.txt q/10.txt q/z/1.txt")
      assert(assets.read("q/2.txt") == "mod" and #assets.list("none") == 0)]])
  end)
end)

describe("a script that reads data as it loads", function()
  it("follows the files as they change, break, come and go", function()
    local folder = harness.folder {
      ["game.xml"] = '<Game id="data"/>',
      ["assets/items/a.json"] = '{"price": 1}',
      ["scripts/prices.lua"] = [[
        local total = 0
        for _, path in ipairs(assets.list("items")) do total = total + assets.json(path).price end
        return { total = total, has_note = pcall(assets.read, "note.txt") }]],
    }
    local game <close> = harness.start { folder, "--headless" }
    local TOTAL = "require('prices').total"
    game:wait_until(TOTAL, 1)
    harness.write(folder .. "/assets/items/a.json", '{\n"price": }')
    game:wait_for("assets/items/a.json:2: error: malformed JSON")
    assert.equal("1", game:ask(TOTAL))
    harness.write(folder .. "/assets/items/a.json", '{"price": 5}')
    game:wait_until(TOTAL, 5)
    harness.write(folder .. "/assets/items/new/b.json", '{"price": 10}')
    game:wait_until(TOTAL, 15)
    os.remove(folder .. "/assets/items/a.json")
    game:wait_until(TOTAL, 10)
    harness.write(folder .. "/assets/note.txt", "")
    game:wait_until("require('prices').has_note", true)
  end)
end)
