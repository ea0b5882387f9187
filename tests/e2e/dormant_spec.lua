-- What the files cannot make for a while comes back as it was.
local harness = require "harness"

local FILES = {
  ["game.xml"] = '<Game id="farm" start="levels/a.xml"/>',
  ["levels/a.xml"] = [[<Level>
    <Spawn type="Hero" name="hero"/> <Spawn type="Weed" name="weed"/>
  </Level>]],
  ["levels/b.xml"] = "<Level/>",
  ["actors/a.xml"] = [[<Actors><Actor type="Hero"><Xp/></Actor><Actor type="Weed"/></Actors>]],
  ["scripts/xp.lua"] = 'component "Xp" { vars = { xp = 0 } }',
  ["mods/pets/mod.xml"] = '<Mod id="pets"><Global type="Kennel"/></Mod>',
  ["mods/pets/levels/park.xml"] = "<Level/>",
  ["mods/pets/actors/own.xml"] = [[<Actors>
    <Actor type="Kennel" tags="kennel"><Tame/></Actor>
    <Actor type="Dog" tags="dog"><Tame/></Actor>
    <Actor type="Bone" tags="bone"/>
    <Patch type="Hero"><Tame/></Patch>
    <Patch level="levels/a.xml">
      <Spawn type="Bone" x="1"/> <Spawn type="Bone" x="2"/> <Spawn type="Dog" name="rex"/>
    </Patch>
  </Actors>]],
  ["mods/pets/scripts/tame.lua"] = [[local Tame = component "Tame" { vars = { tricks = 0 } }
    function Tame:init() world.data.inits = (world.data.inits or 0) + 1 end
    function Tame:on_destroy() world.data.mourned = true end
    function Tame:bark() world.data.barked_at = world.tick() end]],
  ["mods/pets/scripts/main.lua"] = 'world.spawn("Weed", 3, 0):add_tag("bone")',
}

local PLAY = [[world.tagged("bone")[2]:destroy()
  world.data.pup = world.spawn("Dog", 5, 6) world.data.pup:add_tag("young")
  world.find("hero"):get("Xp").xp = 9
  for i, actor in ipairs(world.with("Tame")) do actor:get("Tame").tricks = i * 10 end]]
PLAY = PLAY:gsub("\n", " ")

local STATE = ([[#world.tagged("bone"), #world.tagged("dog"), world.data.inits, world.data.mourned,
  world.first("kennel"):get("Tame").tricks, world.find("hero"):get("Tame").tricks,
  world.find("rex"):get("Tame").tricks, world.data.pup:get("Tame").tricks,
  world.first("young") == world.data.pup, world.find("hero"):get("Xp").xp]]):gsub("\n", " ")
local AS_PLAYED = "2\t2\t4\tnil\t10\t20\t30\t40\ttrue\t9"

describe("what the files cannot make", function()
  local folder, save
  local function run(...) return harness.troupe { folder, "--headless", ... } end
  local function resave(ticks, ...)
    return run("--load", save, "--ticks", ticks, "--save", save, ...)
  end
  local function ask(lua, ticks)
    return run("--load", save, "--ticks", ticks or 0, "--eval", lua).out
  end
  local function remove_mod() assert(os.rename(folder .. "/mods/pets", folder .. "/pets")) end
  local function return_mod() assert(os.rename(folder .. "/pets", folder .. "/mods/pets")) end

  before_each(function()
    folder, save = harness.folder(FILES), harness.temporary()
    local result = run("--ticks", 1, "--eval", PLAY, "--save", save)
    assert.equal("", result.err)
  end)

  it("lasts through saves made without its mod, and is warned of once", function()
    remove_mod()
    assert.matches("a saved Dog is kept dormant", resave(5).err)
    local again = resave(5, "--eval", "world.spawn('Weed', 0, 0) print(#world.tagged('dog'))")
    assert.same({ "0\n", "" }, { again.out, again.err })
    return_mod()
    assert.equal(AS_PLAYED .. "\n", ask(STATE))
  end)

  it("is kept when a mod is turned off and on in a running game", function()
    local game <close> = harness.start { folder, "--headless", "--load", save }
    for _ = 1, 2 do
      game:send "mods.set_enabled('pets', false)"
      game:wait_until("#world.tagged('dog') + #world.tagged('bone')", 1)
      game:send "mods.set_enabled('pets', true)"
      game:wait_until("#world.tagged('dog')", 2)
      assert.equal(AS_PLAYED, game:ask(STATE))
    end
    assert.equal("", game:stop().err)
  end)

  it("wakes in a running game when its script is mended", function()
    harness.edit(folder .. "/scripts/xp.lua", "component", "compnent")
    harness.edit(folder .. "/mods/pets/scripts/tame.lua", "component", "compnent")
    resave(1)
    local game <close> = harness.start { folder, "--headless", "--load", save }
    assert.equal("nil", game:ask "world.find('hero')")
    harness.edit(folder .. "/scripts/xp.lua", "compnent", "component")
    harness.edit(folder .. "/mods/pets/scripts/tame.lua", "compnent", "component")
    game:wait_until("world.find('hero') and #world.with('Tame')", 4)
    assert.equal(AS_PLAYED, game:ask(STATE))
  end)

  it("keeps the time that its timers had left", function()
    resave(0, "--eval", "world.find('rex'):get('Tame'):after(1, 'bark')")
    remove_mod()
    resave(100)
    return_mod()
    assert.equal("161\n", ask("world.data.barked_at", 100))
  end)

  it("ends with its level, unless it is a global", function()
    remove_mod()
    resave(0, "--eval", "world.load_level('levels/b.xml')")
    return_mod()
    assert.equal("0\t10\n", ask "#world.tagged('dog'), world.first('kennel'):get('Tame').tricks")
  end)

  it("leaves dead a spawn that a mod took out for a while", function()
    harness.write(folder .. "/mods/tidy/mod.xml", '<Mod id="tidy"/>')
    harness.write(folder .. "/mods/tidy/actors/tidy.xml", [[<Actors><Patch level="levels/a.xml">
      <Remove name="weed"/><Spawn type="Weed" name="lawn" x="9"/></Patch></Actors>]])
    local options = { env = { XDG_DATA_HOME = harness.folder() } }
    harness.troupe({ folder, "--headless", "--ticks", 1, "--eval",
      "mods.set_enabled('tidy', false)" }, options)
    local game <close> = harness.start({ folder, "--headless" }, options)
    game:send "world.find('weed'):destroy() mods.set_enabled('tidy', true)"
    game:wait_until("world.find('lawn') ~= nil", true)
    game:send "mods.set_enabled('tidy', false)"
    game:wait_until("world.find('lawn')", "nil")
    assert.equal("nil", game:ask "world.find('weed')")
  end)

  it("is not a level, so the mod that a save needs is named", function()
    resave(0, "--eval", "world.load_level('levels/park.xml')")
    remove_mod()
    assert.matches("its level, levels/park.xml, needs the mod 'pets'", resave(0).err, 1, true)
  end)
end)

describe("a save", function()
  it("keeps an empty name, and a destroyed global away when another is new", function()
    local folder, save = harness.folder(FILES), harness.temporary()
    harness.troupe { folder, "--headless", "--ticks", 1, "--save", save, "--eval",
      "world.data.a = world.spawn('Weed', 0, 0, { name = '' }) world.first('kennel'):destroy()" }
    harness.edit(folder .. "/game.xml", "/>", '><Global type="Dog"/></Game>')
    local result = harness.troupe { folder, "--headless", "--ticks", 0, "--load", save,
      "--eval", "world.data.a:name() == '', world.first('kennel'), #world.tagged('dog')" }
    assert.equal("true\tnil\t2\n", result.out)
  end)
end)
