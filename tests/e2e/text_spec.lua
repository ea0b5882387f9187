local harness = require "harness"
local screen = require "screen"

local FONTS = "/usr/share/fonts/truetype/dejavu/"
local RED, GREEN, YELLOW, WHITE = "ff0000", "00ff00", "ffff00", "ffffff"

local function game_with(files)
  local folder = harness.folder(files)
  harness.exec { "cp", "-rn", "tests/games/text/assets", folder }
  harness.write(folder .. "/assets/sans.ttf", harness.read(FONTS .. "DejaVuSans.ttf"))
  return folder
end

--- What a `draw_ui` hook with this body shows.
local function drawn(body, attributes)
  local game = game_with {
    ["game.xml"] = ('<Game width="160" height="60" %s/>'):format(attributes or ""),
    ["actors/a.xml"] = '<Actor type="Page"><Page/></Actor>',
    ["scripts/page.lua"] = 'component("Page")({}).draw_ui = function() ' .. body .. " end",
  }
  local path = harness.temporary(".png")
  local result = harness.troupe { game, "--headless", "--ticks", 1, "--screenshot", path,
    "--eval", 'world.spawn("Page", 0, 0)' }
  assert.same({ 0, "" }, { result.status, result.err })
  return screen.picture(path)
end

local function assert_alike(body, other, attributes)
  local picture = drawn(body, attributes)
  assert.is_not_nil(picture:find(WHITE))
  assert.near(0, picture:difference(drawn(other, attributes)), 2)
end

describe("drawn text", function()
  local SANS = 'font="sans" font_size="24"'

  it("joins Arabic letters in the forms that their places call for", function()
    assert_alike([[draw.text("\u{633}\u{645}\u{643}", 9, 9)]],
      [[draw.text("\u{202d}\u{feda}\u{fee4}\u{feb3}", 9, 9)]], SANS)
  end)

  it("runs from the right, around a number and with its brackets turned", function()
    assert_alike([[draw.text("אב (12) ג!", 9, 9)]], [[draw.text("\u{202d}!ג (12) בא", 9, 9)]], SANS)
  end)

  it("puts a combining accent where the composed letter has it", function()
    assert_alike([[draw.text("Ze\u{301}", 9, 9)]], [[draw.text("Zé", 9, 9)]], SANS)
  end)

  it("looks the same once it has been drawn many times", function()
    local text = [[tr("AVA ff\u{ad}fi Ze\u{301}\tx [color=#f00]re[/color]d אב\nlongerword ♥b")]]
    for _, options in ipairs { "font = 'sans', size = 11, outline = true, wrap = 50",
      "scale = 2, reveal = 26", "scale = 1.5", "font = 'blocks sans', size = 9" } do
      local once = ("draw.text(%s, 3, 2, { %s })"):format(text, options)
      local afresh = "draw.color('#123') draw.rect(0, 0, 160, 60) draw.color('#fff') " .. once
      assert_alike("for _ = 1, 99 do " .. once .. " end " .. afresh, afresh)
    end
  end)

  it("has an outline of eight copies, also where only that shows", function()
    for _, place in ipairs { "9, 9, 1", "9, 9, 3", "160, 9, 2", "9, 9, 1.5" } do
      local start = ("local x, y, scale = %s "):format(place)
      assert_alike(start .. [[draw.color("#f00")
        draw.text("Hi Al", x, y, { scale = scale, outline = "#fff" })]],
        start .. [[for i = 0, 8 do
          draw.text("Hi Al", x + (i % 3 - 1) * scale, y + (i // 3 - 1) * scale, { scale = scale })
        end
        draw.color("#f00") draw.text("Hi Al", x, y, { scale = scale })]])
    end
  end)

  it("is revealed letter by letter, each in its last place", function()
    assert_alike([[draw.text("aa e\u{301}eeee", 9, 9, { wrap = 30, reveal = 4.9 })]],
      [[draw.text("aa\né", 9, 9)]])
  end)

  it("shows a BMFont's pictures, with a right-to-left line flush right", function()
    local picture = drawn [[draw.text("אאאא\nב", 10, 20, { font = "blocks" })]]
    assert.same({ 10, 21 }, { picture:find(RED) })
    assert.same({ 10 + 20 - 7, 29 }, { picture:find(GREEN) })
  end)

  it("shows a writer's colours and icons, and not a player's", function()
    local tags = "'[color=#f00]l[color=#0f0]l[/color]l[/color]l[image=icon]'"
    local picture = drawn("draw.text(tr(" .. tags .. "), 0, 0)")
    assert.same({ RED, GREEN, RED, WHITE, YELLOW }, { picture:at(0, 6), picture:at(3, 6),
      picture:at(6, 6), picture:at(9, 6), picture:at(12, 6) })
    assert_alike("draw.text(tr(tr('{name}', { name = " .. tags .. " })), 0, 0)",
      "draw.text(" .. tags .. ", 0, 0)")
  end)
end)

describe("a BMFont", function()
  local function measure(font)
    local game = game_with { ["assets/blocks.fnt"] = font }
    local result = harness.troupe { game, "--headless", "--ticks", 0, "--eval",
      "draw.measure('AV', { font = 'blocks' })" }
    return result.out .. result.err
  end
  local TEXT = harness.read("tests/games/text/assets/blocks.fnt")

  it("reads alike as text, as Windows saves it, and as XML", function()
    local xml = TEXT:gsub('=([^"%s]+)', '="%1"'):gsub("[^\n]+", "<%0/>")
    local windows = "\u{feff}" .. TEXT:gsub("\n", "\r\n")
    for _, font in ipairs { TEXT, windows, "<font>" .. xml .. "</font>" } do
      assert.matches("^11.0%s+8.0\n$", measure(font))
    end
  end)

  it("is refused with the line and the cause", function()
    assert.matches("blocks.fnt:6: a 'char' needs width", measure((TEXT:gsub("width=4", "width=x"))))
    assert.matches("blocks.fnt:3: its picture 'b.png'", measure((TEXT:gsub("blocks.png", "b.png"))))
    assert.matches("not a BMFont in the text or the XML format", measure("BMF\3\1\0"))
  end)
end)

describe("the game's fonts", function()
  it("give every line room for the language in use", function()
    local game = game_with { ["game.xml"] = '<Game font="builtin sans" font_size="20"/>',
      ["assets/locale/he.po"] = "#" }
    local heights = "select(2, draw.measure('A')), (select(2, draw.measure('א')))"
    assert.equal("11.0\t24.0\n24.0\t24.0\n", harness.troupe({ game, "--headless", "--ticks", 0,
      "--eval", heights, "--eval", "locale.set('he')", "--eval", heights },
      { env = { XDG_DATA_HOME = harness.folder() } }).out)
  end)

  it("follow edits, and a missing one is left out with an error", function()
    local folder = game_with { ["game.xml"] = '<Game font="absent blocks"/>' }
    local game <close> = harness.start { folder, "--headless" }
    assert.equal("5.0", game:ask("(draw.measure('A'))"))
    game:wait_for("game.xml:1: error: there is no font 'absent'")
    harness.edit(folder .. "/assets/blocks.fnt", "xadvance=5", "xadvance=9")
    game:wait_until("(draw.measure('A'))", "9.0")
    harness.write(folder .. "/game.xml", '<Game font="sans" font_size="100"/>')
    game:wait_until("(draw.measure('A'))", "68.0")
  end)
end)

describe("troupe check", function()
  local function warnings(files)
    return harness.troupe({ "check", game_with(files) }).err
  end

  it("warns once for each file of letters that no font has", function()
    local files = {
      ["actors/a.xml"] = '<Actor type="Sign">\n<Label text="שלום"/></Actor>',
      ["assets/locale/pl.po"] = 'msgid "a"\nmsgstr "ż"\n\nmsgid "b"\nmsgstr "日本"\n',
    }
    local found = warnings(files)
    assert.matches("a.xml:2: warning: no font has the letter 'ש' %(U%+05E9%), nor 3 more", found)
    assert.matches("pl.po:4: warning: no font has the letter '日'", found, 1, true)
    files["game.xml"] = '<Game font="sans blocks"/>'
    assert.matches("^[^\n]*pl.po:4: warning: no font has the letter '本' %(U%+672C%):[^\n]*\n$",
      warnings(files))
  end)

  it("passes the alphabets of Europe in the built-in font", function()
    local letters = { "ȘșȚțƏəҐґΆΈΉΊΌΎΏẞẀỳệởữ" }
    local ranges = { { 0xa0, 0x17f }, { 0x390, 0x3a1 }, { 0x3a3, 0x3ce }, { 0x400, 0x45f } }
    for _, range in ipairs(ranges) do
      for code = range[1], range[2] do letters[#letters + 1] = utf8.char(code) end
    end
    assert.equal("", warnings { ["scripts/a.lua"] = ('tr("%s")'):format(table.concat(letters)) })
  end)

  it("names a translator's mistakes, and a font that is missing", function()
    local found = warnings {
      ["actors/a.xml"] = '<Actor type="Sign"><Label font="snas"/></Actor>',
      ["assets/locale/pl.po"] = 'msgid "{name}"\nmsgstr "{imie} [color=zloty][image=moneta]"\n',
    }
    assert.matches("a.xml:1: error: there is no font 'snas'", found)
    assert.matches("pl.po:1: warning: the original has no {imie}", found)
    assert.matches("pl.po:1: warning: 'zloty' is not a colour", found)
    assert.matches("pl.po:1: warning: [^\n]*moneta", found)
  end)
end)
