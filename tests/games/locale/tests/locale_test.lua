test("the game's own language comes first, and each has its own name", function(t)
  local names = {}
  for i, language in ipairs(locale.list()) do names[i] = language.code .. "=" .. language.name end
  t:equal(table.concat(names, " "),
    "en=English he=Hebrew, in test pl=Polski pt=Português pt_BR=Português (Brasil)")
  t:equal(locale.get(), "en")
end)

test("a text is translated by its context, unless it is fuzzy or empty", function(t)
  t:equal(tr("[context=shop]Open"), "Open")
  locale.set("pl")
  t:equal(tr("Open"), "Otwórz")
  t:equal(tr("[context=shop]Open"), "Czynne")
  t:equal(tr("[context=door]Open"), "Open")
  t:equal(tr("Close"), "Close")
  t:equal(tr("Later"), "Later")
  t:equal(tr("Gone"), "Gone")
  t:equal(tr(""), "")
  t:equal(tr('Two\n"lines"'), 'Dwa\n"wiersze"')
end)

test("a count chooses the plural form", function(t)
  local function coins(...)
    local texts = {}
    for i, n in ipairs { ... } do texts[i] = locale.plural("{count} coin", "{count} coins", n) end
    return table.concat(texts, ", ")
  end
  t:equal(coins(0, 1, 2.0, -1, 1.5), "0 coins, 1 coin, 2 coins, -1 coin, 1.5 coins")
  locale.set("pl")
  t:equal(coins(0, 1, 2, 5, 12, 22), "0 monet, 1 moneta, 2 monety, 5 monet, 12 monet, 22 monety")
  t:equal(tr("{count} coin", { count = 3 }), "3 monety")
end)

test("a region falls back on its language", function(t)
  locale.set("PT-br")
  t:equal(locale.get(), "pt_BR")
  t:equal(tr("Train"), "Trem")
  t:equal(tr("Open"), "Abrir")
  locale.set("pt")
  t:equal(tr("Train"), "Comboio")
end)

test("an unknown language is refused", function(t)
  local fine, cause = pcall(locale.set, "xx")
  t:equal(fine, false)
  assert(tostring(cause):find("there is no assets/locale/xx.po", 1, true))
  t:equal(locale.right_to_left(), false)
  locale.set("he")
  t:equal(locale.right_to_left(), true)
end)

test("values stay text, however often the result is translated", function(t)
  for _, name in ipairs { "[color=#f00]x", "[image=a]", "[context=a]b", "{other}", "%s" } do
    local text = tr(tr("{name}", { name = name, other = "no" }))
    t:equal(text:gsub("\u{2060}", ""), name)
  end
  t:equal(tr("[Space] {a} {b} {", { a = false }), "[Space] false {b} {")
  t:equal(tr("{hero.gold}", setmetatable({}, { __index = function(_, key) return #key end })), "9")
end)
