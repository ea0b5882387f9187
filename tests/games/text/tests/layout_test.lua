local function width(text, options) return (draw.measure(text, options)) end

--- The text with a bar wherever a line was broken.
local function broken(text, options)
  local pieces, bytes, top = {}, 0, 0
  for _, letter in ipairs(locale.letters(text)) do
    local _, y = draw.caret(text, bytes, options)
    pieces[#pieces + 1] = (y > top and "|" or "") .. letter
    bytes, top = bytes + #letter, y
  end
  return table.concat(pieces)
end

test("an accent makes one letter with what it follows", function(t)
  t:equal(locale.letters("e\u{301}x🇵🇱👩‍🌾क्षि"), { "e\u{301}", "x", "🇵🇱", "👩‍🌾", "क्षि" })
  t:equal(width("Z\u{307}o\u{301}łw"), width("Żółw"))
  t:equal(width("q\u{301}"), width("q"))
end)

test("lines break by Unicode's rules", function(t)
  t:equal(broken("well-known", { wrap = 35 }), "well-|known")
  t:equal(broken("a 10\u{a0}km", { wrap = 30 }), "a |10\u{a0}km")
  t:equal(broken("aaa\u{200b}aaaa", { wrap = 30 }), "aaa\u{200b}|aaaa")
  t:equal(broken("日日日。日", { wrap = 30, font = "blocks" }), "日日|日。日")
  t:equal(broken("日日日ょ日", { wrap = 30, font = "blocks" }), "日日|日ょ日")
  t:equal({ draw.measure("a\r\nb\n") }, { 4, 33 })
end)

test("a soft hyphen shows only at the end of a line", function(t)
  t:equal(width("aaa\u{ad}aa"), width("aaaaa"))
  t:equal({ draw.measure("aaa\u{ad}aa", { wrap = 20 }) }, { width("aaa-"), 22 })
end)

test("a BMFont has its own widths and kerning, and falls back on the built-in font", function(t)
  local blocks = { font = "blocks" }
  t:equal({ draw.measure("VA A", blocks) }, { 20, 8 })
  t:equal(width("AV", blocks), 11)
  t:equal({ draw.measure("Ax", blocks) }, { 5 + 6, 11 })
  t:equal(width("V日", { font = "builtin blocks" }), 6 + 10 - 1)
end)

test("the caret follows each direction", function(t)
  local blocks = { font = "blocks" }
  local function places(text)
    local found, bytes = { (draw.caret(text, 0, blocks)) }, 0
    for i, letter in ipairs(locale.letters(text)) do
      bytes = bytes + #letter
      found[i + 1] = draw.caret(text, bytes, blocks)
    end
    return found
  end
  t:equal(places("אב"), { 12, 7, 0 })
  t:equal(places("A אב"), { 0, 5, 8, 15, 8 })
  t:equal(places("אב VA"), { 27, 22, 15, 12, 7, 12 })
  t:equal(draw.caret_at("אב", 11, 0, blocks), 0)
  t:equal(draw.caret_at("אב", -50, 0, blocks), #"אב")
  t:equal(draw.caret_at("aa\nbb", 99, 5), 2)
  t:equal(draw.caret_at("aa\nbb", 4, 99), 4)
end)

test("tags take no room, but an icon does, and only through tr", function(t)
  t:equal(width(tr("a[color=#f00]b[/color]c")), width("abc"))
  t:equal({ draw.measure(tr("[image={name}]", { name = "icon" })) }, { 9, 15 })
  t:equal(#locale.letters(tr("[color=#f00]a[/color][image=icon]")), 2)
  t:equal(#locale.letters("[image=icon]"), 12)
end)

test("line_height spaces the lines, whatever is in them", function(t)
  t:equal(select(2, draw.measure(tr("a\n[image=icon]"), { line_height = 2, scale = 3 })), 132)
end)

test("a paragraph of unclosed brackets is measured like any other", function(t)
  local blocks = { font = "blocks" }
  t:equal(width(("א(A"):rep(100000), blocks), 100000 * width("א(A", blocks))
end)

test("any text fits its wrap, and the caret comes back to a place that looks the same", function(t)
  local parts = { "a", "word", " ", "\n", "אב", "مر", "1", "(", ")", "\u{301}", "\u{200d}",
    "日", "\t", "\u{202e}", "\u{2067}", "\xff", "\u{10900}", "\u{ad}", "\2", "\0",
    tr("[image=icon]"), tr("[color=#f00]") }
  math.randomseed(7)
  for _ = 1, 300 do
    local pieces = {}
    for i = 1, math.random(0, 20) do pieces[i] = parts[math.random(#parts)] end
    local text, options = table.concat(pieces), { wrap = math.random(25, 90), font = "blocks" }
    assert(width(text, options) <= options.wrap, ("%q"):format(text))
    local x, y = draw.caret(text, math.random(0, #text), options)
    local again_x, again_y = draw.caret(text, draw.caret_at(text, x, y, options), options)
    t:equal({ again_x, again_y }, { x, y })
  end
end)
