local harness = require "harness"
local screen = require "screen"

local function po(...)
  return ('msgid "%s"\nmsgstr "%s"\n\n'):rep(select("#", ...) // 2):format(...)
end

local function evaluate(game, lua, options)
  local result = harness.troupe({ game, "--headless", "--ticks", 0, "--eval", lua }, options)
  return result.out .. result.err
end

local function gettext(...)
  local result = harness.exec { ... }
  assert.equal(0, result.status, result.err)
  return result.out
end

describe("a translation", function()
  it("is added to by each mod, and may be a mod's alone", function()
    local game = harness.folder {
      ["assets/locale/pl.po"] = po("a", "game", "b", "game", "c", "game"),
      ["mods/one/mod.xml"] = '<Mod id="one"/>',
      ["mods/one/assets/locale/pl.po"] = po("b", "one"),
      ["mods/two/mod.xml"] = '<Mod id="two"/>',
      ["mods/two/assets/locale/PL.po"] = po("c", "two"),
      ["mods/two/assets/locale/cs.po"] = po("a", "ano"),
    }
    assert.equal("game one two 3\n", evaluate(game,
      "locale.set('pl') print(('%s %s %s %d'):format(tr'a', tr'b', tr'c', #locale.list()))"))
    assert.equal("", harness.troupe({ "check", game }).err)
  end)

  it("follows edits, and outlasts a broken one", function()
    local folder = harness.folder { ["assets/locale/pl.po"] = po("a", "raz") }
    local game <close> = harness.start { folder, "--headless" }
    game:ask("locale.set('pl')")
    harness.write(folder .. "/assets/locale/pl.po", po("a", "dwa"))
    game:wait_until("tr('a')", "dwa")
    harness.write(folder .. "/assets/locale/pl.po", 'msgid "a"\nmsgstr "trzy\n')
    game:wait_for("assets/locale/pl.po:2: error: this text has no closing quote")
    assert.equal("dwa", game:ask("tr('a')"))
    harness.write(folder .. "/assets/locale/de.po", po("a", "eins"))
    game:wait_until("#locale.list()", "3")
  end)

  it("is refused with the line and the cause", function()
    local nested = ("("):rep(200) .. "n" .. (")"):rep(200)
    for text, cause in pairs {
      [po("a", "b", "c", "\xbf\xf3\xb3w")] = "5: error: this text is not UTF%-8",
      ["\xff\xfem\0s\0"] = "1: error: this file is not UTF%-8",
      [po("a", 'say "hi" now')] = "2: error: msgid must come here",
      [po("a", "C:\\games")] = "2: error: this backslash",
      ['msgid "a"\nmsgid_plural "b"\nmsgstr "c"'] = "3: error: msgstr%[0%] must come here",
      [po("", "Plural-Forms: nplurals=2; plural=n >;")] = "1: error: cannot read Plural%-Forms",
      [po("", "Plural-Forms: nplurals=2; plural=" .. nested)] = "1: error: cannot read Plural",
    } do
      local game = harness.folder { ["assets/locale/pl.po"] = text }
      assert.matches("^assets/locale/pl.po:" .. cause, harness.troupe({ "check", game }).err)
    end
  end)

  it("chooses the plural forms that gettext does", function()
    local rules = {
      "n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5",
      "(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2)",
      "!(n%3) + 2*(n/7%2) + (10-4-5 > n)",
    }
    for _, rule in ipairs(rules) do
      local text = po("", "Plural-Forms: nplurals=6; plural=" .. rule .. ";\\n")
        .. 'msgid "a"\nmsgid_plural "b"\n'
      for form = 0, 5 do text = text .. ('msgstr[%d] "%d"\n'):format(form, form) end
      local game = harness.folder { ["assets/locale/xx.po"] = text, ["xx/LC_MESSAGES/a"] = "" }
      gettext("msgfmt", "-o", game .. "/xx/LC_MESSAGES/a.mo", game .. "/assets/locale/xx.po")
      local counts = "0 1 2 3 5 7 11 12 21 22 100 101 103 111"
      local theirs = gettext("env", "LC_ALL=C.UTF-8", "LANGUAGE=xx", "TEXTDOMAINDIR=" .. game,
        "sh", "-c", "for n in " .. counts .. "; do ngettext -d a a b $n; done")
      local lua = [[locale.set("xx")
        print((("%s"):gsub("(%%d+) ?", function(n) return locale.plural("a", "b", n) end)))]]
      assert.equal(theirs .. "\n", evaluate(game, lua:format(counts)))
    end
  end)
end)

describe("the language", function()
  local FILES = {
    ["assets/locale/pl.po"] = po("a", "raz"),
    ["scripts/a.lua"] = "world.data.word = tr('a')",
  }

  it("is kept for the next run, and a replay has the one that was recorded", function()
    local game, path = harness.folder(FILES), harness.temporary(".replay")
    local player = { env = { XDG_DATA_HOME = harness.folder() } }
    local stranger = { env = { XDG_DATA_HOME = harness.folder() } }
    evaluate(game, "locale.set('pl')", player)
    assert.equal("raz\n", evaluate(game, "world.data.word", player))
    assert.equal("a\n", evaluate(game, "world.data.word", stranger))
    local played = harness.troupe({ game, "--headless", "--ticks", 9, "--hash", "--record", path },
      player)
    local replayed = harness.troupe({ game, "--headless", "--hash", "--replay", path }, stranger)
    assert.same({ 0, played.out }, { replayed.status, replayed.out })
  end)

  it("starts as the system's, but only in a window", function()
    local game, env = harness.folder(FILES), { LANG = "pl_PL.UTF-8" }
    assert.equal("en\n", evaluate(game, "locale.get()", { env = env }))
    local window <close> = screen.play({ game }, env)
    assert.equal("raz", window.game:ask("world.data.word"))
    window.game:ask("locale.set('en')")
    assert.equal("a", window.game:ask("tr('a')"))
  end)
end)

describe("troupe strings", function()
  local function new_game()
    return harness.folder {
      ["actors/a.xml"] = [[<Actors>
        <Actor type="Sign"><Label text="[context=way]North"/></Actor>
        <Actor type="Tag"><Label text="Boris" translate="false"/></Actor>
        <Actor type="Shop"><Interface><Row><Button text="Haggle"/></Row></Interface></Actor>
        </Actors>]],
      ["levels/a.xml"] = [[<Level>
        <Spawn type="Sign" x="0" y="0"><Label text="South"/></Spawn></Level>]],
      ["assets/items.json"] = '[{ "id": "potion", "text": ["Drink", "Sip"], "name": "Elixir" }]',
      ["scripts/a.lua"] = [=[return function(say, choose, n)
        say('Say "hi"\n' .. "tw\u{ed}ce\33", { speaker = n }) -- tr("A comment")
        choose { "Aye", { text = "Nay", id = "no" } }
        return tr [[Long\n]], tr("Half " .. n), tr("{gold}"), locale.mark("Later"),
          locale.plural("{count} rat", "{count} rats", n)
      end]=],
      ["mods/m/mod.xml"] = '<Mod id="m"/>',
      ["mods/m/scripts/m.lua"] = 'return tr("Modded")',
    }
  end

  --- The first so many texts, as gettext reads them. A plural is listed once for each form.
  local function texts_in(template, count)
    local listed = gettext("msgexec", "-i", template, "sh", "-c",
      'printf "%s|" "${MSGEXEC_MSGCTXT:+$MSGEXEC_MSGCTXT:}$MSGEXEC_MSGID"')
    local texts = {}
    for text in listed:gmatch("(.-)|") do texts[#texts + 1] = text end
    return table.move(texts, 2, count + 1, 1, {})
  end

  it("lists texts of scripts, prototypes, levels and data, then the standard ones", function()
    local game = new_game()
    assert.equal("", harness.troupe({ "strings", game, "--keys", "name" }).err)
    local template = game .. "/assets/locale/template.pot"
    assert.same({ "way:North", "Haggle", "Drink", "Sip", "Elixir", "South", 'Say "hi"\ntwíce!',
      "Aye", "Nay", "Long\\n", "Later", "{count} rat", "{count} rat" }, texts_in(template, 13))
    assert.matches('#: std:[^\n]*\nmsgid "Options"', harness.read(template))
    assert.not_matches("Modded", harness.read(template))
    assert.not_matches("_color", harness.read(template)) -- the names of a theme's fields
  end)

  it("lists only a mod's own for a mod", function()
    local game = new_game()
    assert.equal(0, harness.troupe({ "strings", game, "--mod", game .. "/mods/m" }).status)
    assert.same({ "m", "Modded" }, texts_in(game .. "/mods/m/assets/locale/template.pot", 9))
  end)

  it("starts a file that gettext's tools pass, and whose translations the game reads", function()
    local game = new_game()
    harness.troupe { "strings", game }
    local template, path = game .. "/assets/locale/template.pot", game .. "/assets/locale/pl.po"
    gettext("msginit", "--no-translator", "-l", "pl_PL.UTF-8", "-i", template, "-o", path)
    gettext("msgen", "-o", path, path)
    gettext("msgfilter", "--keep-header", "--width=20", "-i", path, "-o", path, "tr", "a-y", "b-z")
    gettext("msgfmt", "--check", "-o", harness.temporary(".mo"), path)
    assert.equal('Sbz "ij"\nuxídf! Npsui\n', evaluate(game,
      [[locale.set("pl") print(tr('Say "hi"\ntwíce!') .. " " .. tr("[context=way]North"))]]))
  end)
end)
