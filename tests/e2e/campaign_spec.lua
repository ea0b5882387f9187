-- Mods insert levels into a game's campaign, and saves outlast those mods.
local harness = require "harness"

local function level(exit, more)
  return ('<Level gravity="0"><Actor type="Door" name="door" x="500"><Trigger/><Exit %s/></Actor>'
    .. '<Actor type="Mark" name="porch" x="70"/>%s</Level>'):format(exit, more or "")
end

local function add_mod(files, id, where)
  files["mods/" .. id .. "/mod.xml"] = ('<Mod id="%s"/>'):format(id)
  files["mods/" .. id .. "/levels/" .. id .. ".xml"] = level('carry="true"')
  files["mods/" .. id .. "/actors/patch.xml"] = ([[<Patch type="Campaign">
    <Campaign><Insert file="levels/%s.xml" %s/></Campaign></Patch>]]):format(id, where)
end

local function game(insertions)
  local files = {
    ["game.xml"] = '<Game id="trail" start="levels/one.xml"><Global type="Campaign"/></Game>',
    ["levels/one.xml"] = level('level="levels/two.xml" carry="true" at="porch"',
      '<Actor type="Hero" tags="player"><Mover/><Health max="7"/></Actor>'),
    ["levels/two.xml"] = level('level="levels/three.xml" carry="true"'),
    ["levels/three.xml"] = level('level="levels/two.xml" carry="true"'),
  }
  for id, where in pairs(insertions) do add_mod(files, id, where) end
  return harness.folder(files)
end

local LEAVE = 'world.find("door"):get("Exit"):use(world.first("player")) print(world.level())'
local BEFORE_TWO = 'before="levels/two.xml"'

local function play(folder, lines, ...)
  local arguments = { folder, "--headless", "--ticks", 1, ... }
  for _, line in ipairs(lines) do
    table.move({ "--eval", line }, 1, 2, #arguments + 1, arguments)
  end
  local result = harness.troupe(arguments, { env = { XDG_DATA_HOME = harness.folder() } })
  assert.equal(0, result.status, result.err)
  return (result.out:gsub("levels/(%a+).xml", "%1"):gsub("%s+", " ")), result.err
end

local function route(folder, doors)
  local lines = {}
  for index = 1, doors do lines[index] = LEAVE end
  return (play(folder, lines))
end

local function remove(folder, id)
  assert(os.rename(folder .. "/mods/" .. id, harness.temporary()))
end

local WHERE = 'print(world.level(), world.data.gold, (world.first("player"):position()))'

describe("a campaign", function()
  it("plays every mod's level, in load order", function()
    assert.equal("one abbey crypt two ", route(game { crypt = BEFORE_TWO, abbey = BEFORE_TWO }, 4))
    assert.equal("one crypt tower two ", route(game { crypt = BEFORE_TWO, tower = BEFORE_TWO }, 4))
  end)

  it("puts a level before another mod's, and ignores a circle", function()
    local folder = game {
      crypt = BEFORE_TWO,
      stairs = 'before="Levels\\Crypt.xml"',
      loop = 'before="levels/loop.xml"',
    }
    assert.equal("one stairs crypt two ", route(folder, 4))
  end)

  it("keeps to the way `from` one level", function()
    assert.equal("one crypt two three two ",
      route(game { crypt = BEFORE_TWO .. ' from="levels/one.xml"' }, 5))
  end)

  it("takes a save on from a level whose mod has gone, to the next that is left", function()
    local folder, save = game { abbey = BEFORE_TWO, crypt = BEFORE_TWO }, harness.temporary()
    play(folder, { LEAVE, "world.data.gold = 9" }, "--save", save)
    remove(folder, "abbey")
    local out, err = play(folder, { LEAVE, WHERE }, "--load", save)
    assert.equal("crypt two 9 70.0 ", out)
    assert.matches("needs the mod 'abbey'", err, 1, true)
    remove(folder, "crypt")
    assert.equal("two 9 70.0 ", (play(folder, { WHERE }, "--load", save)))
  end)

  it("leads on from a door whose mod has gone, and from a level whose mod is turned off", function()
    local folder, save = game { crypt = BEFORE_TWO }, harness.temporary()
    play(folder, {}, "--save", save)
    assert.equal("one two nil 70.0 ",
      (play(folder, { LEAVE, "mods.set_enabled('crypt', false)", WHERE })))
    remove(folder, "crypt")
    assert.equal("one two nil 70.0 ", (play(folder, { LEAVE, WHERE }, "--load", save)))
  end)

  it("goes back from a mod's level that was not inserted", function()
    local folder, save = game { crypt = 'before="levels/three.xml"' }, harness.temporary()
    play(folder, { "world.load_level('levels/crypt.xml')" }, "--save", save)
    remove(folder, "crypt")
    assert.equal("one ", (play(folder, { "print(world.level())" }, "--load", save)))
  end)
end)
