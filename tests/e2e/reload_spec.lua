-- Edits to prototypes, levels and game.xml, and the ways in which editors save them.
local harness = require "harness"
local screen = require "screen"

local FILES = {
  ["game.xml"] = '<Game id="reload" start="levels/one.xml" gravity="900"/>',
  ["scripts/stats.lua"] = [[
    local Stats = component "Stats" { props = { speed = 1, power = 1, beat = 1000 } }
    function Stats:init() self:every("beat", "strike") end
    function Stats:strike() self.struck = true end
    function Stats:on_changed(name) self.changed = name end]],
  ["actors/rat.xml"] = '<Actor type="Rat"><Stats speed="10" power="2"/><Render z="1"/></Actor>',
  ["actors/king.xml"] = '<Actor type="King" parent="Rat"><Stats power="9"/></Actor>',
  ["levels/one.xml"] = [[<Level>
    <Tiles size="16">
      ....
      ####
    </Tiles>
    <Spawn type="Rat" name="rat" x="10" y="0"/>
    <Spawn type="King" name="king" x="20" y="0"><Render z="5"/></Spawn>
    <Spawn type="Rat" x="30" y="0" tags="stray"/>
  </Level>]],
}

local folder, game

local function edit(path, old, new) harness.edit(folder .. "/" .. path, old, new) end
local function write(path, text) harness.write(folder .. "/" .. path, text) end
local function stat(name, field) return ("world.find('%s'):get('Stats').%s"):format(name, field) end

before_each(function()
  folder = harness.folder(FILES)
  game = harness.start { folder, "--headless" }
  game:wait_until("world.count()", 3)
end)

after_each(function() game:stop() end)

describe("a prototype edit", function()
  it("reaches live actors and heirs, only where their baseline changed", function()
    game:send(stat("rat", "power") .. " = 77")
    game:send("world.spawn('Rat', 0, 0, { name = 'own', Stats = { speed = 3 } })")
    game:wait_until("world.count()", 4)
    edit("actors/rat.xml", 'speed="10" power="2"/><Render z="1"',
      'speed="20" power="2"/><Render z="2"')
    game:wait_until(stat("king", "speed") .. " == 20", true)
    assert.equal("speed", game:ask(stat("rat", "changed")))
    assert.equal(77, tonumber(game:ask(stat("rat", "power"))))
    assert.equal(3, tonumber(game:ask(stat("own", "speed"))))
    assert.equal(2, tonumber(game:ask("world.find('rat'):get('Render').z")))
    assert.equal(5, tonumber(game:ask("world.find('king'):get('Render').z")))
    assert.equal("", game:err())
  end)

  it("adds and removes components and tags, in XML order", function()
    write("actors/rat.xml", '<Actor type="Rat" tags="pest"><Health max="4"/><Stats/></Actor>')
    game:wait_until("table.concat(world.find('rat'):components(), ' ')", "Position Health Stats")
    assert.equal(4, tonumber(game:ask("world.find('rat'):get('Health').current")))
    assert.equal("3", game:ask("world.count('pest')"))
  end)

  it("moves a timer that follows a property", function()
    edit("actors/rat.xml", "<Stats ", '<Stats beat="0.1" ')
    game:wait_until(stat("rat", "struck"), true)
  end)

  it("changes nothing while it is broken", function()
    edit("actors/rat.xml", 'speed="10" power="2"', 'speed="20" powr="2"')
    game:wait_for("actors/rat.xml:1: error: Stats has no property 'powr' (did you mean 'power'?)")
    assert.equal(10, tonumber(game:ask(stat("rat", "speed"))))
    assert.equal(10, tonumber(game:ask("world.spawn('Rat'):get('Stats').speed")))
    edit("actors/rat.xml", "powr", "power")
    game:wait_until(stat("rat", "speed") .. " == 20", true)
  end)
end)

describe("a level edit", function()
  it("changes only the spawns and tiles that were edited", function()
    game:send("rat, stray = world.find('rat'), world.first('stray') rat:set_position(99, 0)")
    game:send("world.find('king'):destroy() physics.set_tile(8, 8, 'ladder')")
    game:wait_until("world.count()", 2)
    write("levels/one.xml", (FILES["levels/one.xml"]:gsub("%.%.%.%.", "...#")
      :gsub('x="30"', 'x="44"'):gsub("</Level>", '<Spawn type="Rat" name="new"/></Level>')))
    game:wait_until("world.find('new') ~= nil", true)
    assert.equal("true\ttrue", game:ask("rat:position() == 99, stray:position() == 44"))
    assert.equal("nil", game:ask("world.find('king')"))
    assert.equal("ladder\tsolid", game:ask("(physics.tile_at(8, 8)), (physics.tile_at(56, 8))"))
    edit("levels/one.xml", '<Spawn type="Rat" name="rat" x="10" y="0"/>', "")
    game:wait_until("rat:alive(), stray:alive()", "false\ttrue")
  end)

  it("changes nothing while it is broken", function()
    edit("levels/one.xml", '"Rat" name="rat"', '"Rats" name="rat"')
    game:wait_for("levels/one.xml:6: error:")
    assert.equal("Rat", game:ask("world.find('rat'):type()"))
    write("actors/rats.xml", '<Actor type="Rats"/>')
    game:wait_until("world.find('rat'):type()", "Rats")
  end)
end)

describe("an edit of game.xml", function()
  it("changes gravity, actions and globals", function()
    write("game.xml", [[<Game id="reload" start="levels/one.xml" gravity="5">
      <Action name="dash" keys="C"/><Global type="King"/></Game>]])
    game:wait_until("world.gravity == 5", true)
    assert.equal("false\t4", game:ask("input.down('dash'), world.count()"))
    write("game.xml", FILES["game.xml"])
    game:wait_until("world.count()", 3)
  end)

  it("does not bring back a global that the game destroyed", function()
    edit("game.xml", "/>", '><Global type="King"/></Game>')
    game:wait_until("world.count()", 4)
    game:send("world.with('Stats')[4]:destroy()")
    game:wait_until("world.count()", 3)
    edit("actors/rat.xml", '"10"', '"20"')
    game:wait_until(stat("rat", "speed") .. " == 20", true)
    assert.equal("3", game:ask("world.count()"))
  end)
end)

describe("a reload", function()
  it("keeps what their placements gave to carried actors", function()
    write("levels/two.xml", "<Level/>")
    edit("levels/one.xml", "</Level>",
      '<Actor type="Rat" name="odd"><Health max="7"/></Actor></Level>')
    game:wait_until("world.count()", 4)
    game:send("king, odd = world.find('king'), world.find('odd') "
      .. "world.load_level('levels/two.xml', { carry = { king, odd } })")
    game:wait_until("world.count()", 2)
    edit("actors/rat.xml", '"10" power="2"/><Render z="1"', '"20" power="2"/><Render z="2"')
    game:wait_until(stat("king", "speed") .. " == 20", true)
    assert.equal(5, tonumber(game:ask("king:get('Render').z")))
    assert.equal("Position Health", game:ask("table.concat(odd:components(), ' ')"))
    assert.equal(7, tonumber(game:ask("odd:get('Health').max")))
  end)

  it("moves and changes what a legend placed, and leaves the dead away", function()
    edit("levels/one.xml", "....", '<Key char="r" spawn="Rat" tags="nest"/>\nrr.r.')
    game:wait_until("world.count('nest')", 3)
    game:send("nest = world.tagged('nest') nest[1]:destroy()")
    game:wait_until("world.count('nest')", 2)
    edit("levels/one.xml", 'tags="nest"/>\nrr.r.', 'tags="nest"><Stats power="4"/></Key>\nrr..r')
    game:wait_until("nest[2]:get('Stats').power == 4", true)
    assert.equal("2\ttrue", game:ask("world.count('nest'), nest[3]:position() == 72"))
  end)

  it("places what a broken prototype could not, once it is mended", function()
    write("actors/bat.xml", '<Actor type="Bat"><Stats sped="3"/></Actor>')
    game:wait_for("no property 'sped'")
    edit("levels/one.xml", "</Level>", '<Spawn type="Bat" name="bat"/></Level>')
    game:wait_for("the prototype 'Bat' has errors")
    assert.equal("nil", game:ask("world.find('bat')"))
    edit("actors/bat.xml", "sped", "speed")
    game:wait_until("world.find('bat') ~= nil", true)
  end)

  it("lets on_changed spawn, destroy and remove", function()
    edit("scripts/stats.lua", "self.changed = name", [[
      world.spawn("Rat", 0, 0, { name = "heir" })
      world.with("Stats")[2]:destroy()
      self.actor:remove("Stats")]])
    edit("scripts/stats.lua", "speed = 1,", "speed = 1, new = 5,")
    game:wait_until(stat("rat", "new") .. " == 5", true)
    edit("actors/rat.xml", 'speed="10" power="2"', 'speed="20" power="3"')
    game:wait_until("world.find('heir') ~= nil, world.find('king')", "true\tnil")
    assert.equal(20, tonumber(game:ask(stat("heir", "speed"))))
    assert.equal("", game:err())
  end)

  it("reports an image that is no longer one in a single line", function()
    write("assets/rat.png", harness.read(harness.root .. "/assets/backdrops/cave.png"))
    edit("actors/rat.xml", '<Render z="1"', '<Render image="rat"')
    local window <close> = screen.play { folder }
    write("assets/rat.png", "not a picture")
    window.game:wait_for("error")
    window:settle()
    assert.equal("assets/rat.png: error: this is not a PNG, JPEG, GIF or BMP image\n",
      window.game:err())
  end)

  it("warns of frames, areas and a first clip that are not there", function()
    write("assets/rat@1x1.gif", "GIF89a\3\0\1\0" .. ("\0"):rep(40))
    edit("actors/rat.xml", '<Render z="1"/>', [[<Render image="rat"/>
      <Trigger><Area name="teeth"/></Trigger>
      <Animation start="bit"><Clip name="bite" frames="3-4"><Frame index="3" area="teth"/></Clip>
      </Animation>]])
    game:wait_for("rat.xml:3: warning: clip 'bite' shows frame 4, but the image 'rat' has 3")
    game:wait_for("clip 'bite' never reaches its Frame 3: index counts from 1 to 2")
    game:wait_for("clip 'bite': Trigger has no area 'teth' (did you mean 'teeth'?)")
    game:wait_for("Animation has no clip 'bit' (did you mean 'bite'?)")
  end)
end)

describe("saving", function()
  local FASTER = FILES["actors/rat.xml"]:gsub('"10"', '"20"')

  local function assert_reloads_cleanly()
    game:wait_until(stat("rat", "speed") .. " == 20", true)
    assert.equal("", game:err())
  end

  it("works by rename", function()
    write("actors/rat.xml.tmp123", FASTER)
    assert(os.rename(folder .. "/actors/rat.xml.tmp123", folder .. "/actors/rat.xml"))
    assert_reloads_cleanly()
  end)

  it("works with a backup", function()
    assert(os.rename(folder .. "/actors/rat.xml", folder .. "/actors/rat.xml~"))
    write("actors/rat.xml", FASTER)
    assert_reloads_cleanly()
  end)

  it("waits for a slow writer to finish #linux", function()
    local file = assert(io.open(folder .. "/actors/rat.xml", "wb"))
    file:write(FASTER:sub(1, 30)):flush()
    edit("actors/king.xml", 'power="9"', 'power="8"')
    game:wait_until(stat("king", "power") .. " == 8", true) -- so a reload has come and gone
    file:write(FASTER:sub(31)):close()
    assert_reloads_cleanly()
  end)

  it("goes on after the game's whole folder is made anew", function()
    local fresh = harness.folder(FILES)
    harness.exec { "rm", "-r", folder }
    game:wait_until("world.has_prototype('Rat')", false)
    assert(os.rename(fresh, folder))
    game:wait_until("world.has_prototype('Rat')", true)
    write("actors/rat.xml", FASTER)
    game:wait_until(stat("rat", "speed") .. " == 20", true)
  end)

  it("finds new folders, and notices when they go", function()
    write("actors/deep/er/bat.xml", '<Actor type="Bat"/>')
    game:wait_until("world.has_prototype('Bat')", true)
    edit("actors/deep/er/bat.xml", "Bat", "Owl")
    game:wait_until("world.has_prototype('Owl')", true)
    game:wait_until("world.spawn('Owl', 0, 0, { name = 'owl' }):alive()", true)
    harness.exec { "rm", "-r", folder .. "/actors/deep" }
    game:wait_until("world.has_prototype('Owl'), world.find('owl'):type()", "false\tOwl")
  end)
end)

describe("a first level that cannot be read", function()
  it("starts once it is mended", function()
    game:stop()
    edit("levels/one.xml", "</Level>", "</Levl>")
    game = harness.start { folder, "--headless" }
    game:wait_for("levels/one.xml:9: error:")
    game:wait_until("world.count()", 0)
    edit("levels/one.xml", "</Levl>", "</Level>")
    game:wait_until("world.count()", 3)
  end)
end)
