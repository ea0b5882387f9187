-- Which spawn is which after an edit. Each case is tried by a reload and by a load.
local harness = require "harness"

local ACTORS = [[<Actors>
  <Actor type="Hero" tags="player"/> <Actor type="Coin" tags="coin"/> <Actor type="Key" tags="key"/>
</Actors>]]

local function drawn(rows)
  return ([[<Level><Key char="@" spawn="Hero"/><Key char="c" spawn="Coin"/>
    <Tiles size="10">%s</Tiles></Level>]]):format("\n" .. table.concat(rows, "\n") .. "\n")
end

local function listed(...) return "<Level>\n" .. table.concat({ ... }, "\n") .. "\n</Level>" end

-- Each actor of the tag as "id:x,y".
local function census(tag)
  return ([[(function() local all = {} for i, actor in ipairs(world.tagged(%q)) do
    all[i] = ("%%s:%%d,%%d"):format(tostring(actor):match("%%d+"), actor:position()) end
    return table.concat(all, " ") end)()]]):format(tag):gsub("\n", " ")
end

local HERO, COINS = census "player", census "coin"
local function collect(nth) return ("world.tagged('coin')[%d]:destroy() "):format(nth) end

local function new_game(level)
  return harness.folder { ["game.xml"] = '<Game id="a" start="levels/a.xml"/>',
    ["actors/a.xml"] = ACTORS, ["levels/a.xml"] = level }
end

local function check(name, case)
  it(name .. ", on a reload", function()
    local folder = new_game(case.before)
    local game <close> = harness.start { folder, "--headless" }
    game:send(case.play)
    game:ask "1"
    harness.write(folder .. "/levels/a.xml",
      (case.after:gsub("</Level>", '<Spawn type="Key" name="edited"/>%0')))
    game:wait_until("world.find('edited') ~= nil", true)
    assert.equal(case.reloaded or case.answer, game:ask(case.ask))
  end)

  it(name .. ", on a load", function()
    local folder, save = new_game(case.before), harness.temporary()
    harness.troupe { folder, "--headless", "--ticks", 1, "--eval", case.play, "--save", save }
    harness.write(folder .. "/levels/a.xml", (case.after:gsub("</Level>", '<Spawn type="Key"/>%0')))
    local result = harness.troupe { folder, "--headless", "--ticks", 0, "--load", save,
      "--eval", "print(" .. case.ask .. ")" }
    assert.equal(case.answer .. "\n", result.out, result.err)
  end)
end

describe("a level of characters", function()
  local ROOM = drawn { "#..c..#", "#..c..#", "#@.c..#", "#######" }
  local PLAY = collect(2) .. "world.first('player'):set_position(52, 25) "
    .. "physics.set_tile(45, 15, 'solid') "
  local BOTH = HERO .. ", " .. COINS

  check("keeps the player, the dead and changed tiles when a row is added", {
    before = ROOM, play = PLAY,
    after = drawn { "#######", "#..c..#", "#..c..#", "#@.c..#", "#######" },
    ask = BOTH .. ", physics.tile_at(45, 25), physics.tile_at(45, 15) == 'solid'",
    answer = "3:52,35\t1:35,15 4:35,35\tsolid\tfalse",
  })

  check("moves nothing above a new row", {
    before = ROOM, play = PLAY, ask = BOTH, answer = "3:52,25\t1:35,5 4:35,25",
    after = drawn { "#..c..#", "#..c..#", "#@.c..#", "#######", "#.....#" },
  })

  check("follows a new row and a new column at once", {
    before = ROOM, play = PLAY, ask = BOTH, answer = "3:62,35\t1:45,15 4:45,35",
    after = drawn { "........", ".#..c..#", ".#..c..#", ".#@.c..#", ".#######" },
  })

  check("forgets the row that was taken out", {
    before = drawn { "#c....#", "#c..=.#", "#@....#", "#######" }, play = collect(2),
    after = drawn { "#c....#", "#@....#", "#######" },
    ask = BOTH, answer = "3:15,15\t1:15,5",
  })

  check("does not take a new spawn for a destroyed one", {
    before = drawn { "c..c.." }, play = collect(2), after = drawn { "c....c" },
    ask = COINS, answer = "1:5,5 3:55,5",
  })
end)

describe("a level of spawns", function()
  local function coin(attributes) return ('<Spawn type="Coin" %s/>'):format(attributes) end

  check("places a new one on the line of a destroyed one", {
    before = listed(coin 'x="1"', coin 'x="2"'), play = collect(1),
    after = listed(coin 'x="3"', coin 'x="2"'), ask = COINS, answer = "2:2,0 3:3,0",
  })

  check("knows a living one that was moved past a destroyed one", {
    before = listed(coin 'x="1"', coin 'x="2"'), play = collect(1),
    after = listed(coin 'x="9"', coin 'x="1"'), ask = COINS, answer = "2:9,0",
  })

  check("knows one by its id or its name wherever it goes", {
    before = listed(coin 'id="a" x="1"', coin 'name="b" x="2"', coin 'id="c" x="3"'),
    play = collect(1) .. collect(1),
    after = listed(coin 'id="c" x="1"', coin 'name="b" x="5"', coin 'id="a" x="3"'),
    ask = COINS, answer = "3:1,0",
  })

  check("tells two ids apart in one place", {
    before = listed(coin 'id="a"'), play = collect(1), after = listed(coin 'id="b"'),
    ask = COINS, answer = "2:0,0",
  })

  check("keeps one that is moved and given an id", {
    before = listed(coin 'x="1"'), play = "world.first('coin'):set_position(7, 7)",
    after = listed(coin 'id="a" x="2"'), ask = COINS, answer = "1:7,7", reloaded = "1:2,0",
  })

  check("does not know one by a name that others have", {
    before = listed(coin 'name="n" x="1"', coin 'name="n" x="2"'), play = collect(1),
    after = listed(coin 'name="n" x="3"', coin 'name="n" x="1"', coin 'name="n" x="2"'),
    ask = COINS, answer = "2:2,0 3:3,0",
  })

  it("reports an id that is used twice", function()
    local result = harness.troupe { "check", new_game(listed(coin 'id="a"', coin 'id="a"')) }
    assert.matches("a.xml:3: error: an earlier spawn has the id 'a'", result.err, 1, true)
  end)
end)
