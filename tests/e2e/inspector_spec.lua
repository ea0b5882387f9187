-- The inspector's view of one actor, in a real window, on components that are not the sample's.
local harness = require "harness"
local screen = require "screen"

local ACTORS = [[
<Actors>
  <Actor type="Bee"><Render image="gem"/></Actor>
  <Actor type="Keeper">
    <Render image="keeper"/>
    <Trigger><Area name="net" x="16" width="20" height="12"/></Trigger>
    <Animation>
      <Clip name="idle" frames="1-2"/>
      <Clip name="swing" frames="5-7" loop="false"/>
    </Animation>
    <Apiary>
      <Hive name="north" frames="8"/>
      <Hive name="south"/>
    </Apiary>
  </Actor>
</Actors>
]]

local SCRIPT = [[
local Apiary = component "Apiary" {
  props = {
    season = prop.enum { "spring", "summer", "autumn" },
    hum = prop.sound(), flowers = prop.list { of = "string" },
    hives = prop.list { element = "Hive", fields = {
      name = "", frames = prop.integer(4), queen = prop.prototype(), sign = prop.image(),
    } },
  },
  vars = { honey = 1.0, shed = { jars = { 3, 5 }, locked = true, door = "rusty" } },
}
function Apiary:init() self.stung = { [self.actor] = 2 } end
Apiary.states = {
  initial = "resting",
  resting = { on_swarm = function(self) self:go("fleeing") end },
  fleeing = { update = function(self)
    if self.honey < 0 then return "resting" end
    return "hiding"
  end },
  hiding = {
    after = { 0.1, "peeking" },
  },
  peeking = {},
  smoking = { enter = function() print("puff") end },
}
component "Veil" { props = { mesh = 2 } }
local Drone = component "Drone" {}
function Drone:init()
  world.find("kay"):send("swarm", { bees = { 40, "north" } })
  self.actor:destroy()
end
]]

local APIARY = "world.find('kay'):get('Apiary')"

local function open_game(env)
  local function sample(path) return harness.read(harness.root .. "/assets/" .. path) end
  local folder = harness.folder {
    ["game.xml"] = '<Game id="bees" start="levels/one.xml" width="320" height="180"/>',
    ["actors/cast.xml"] = ACTORS,
    ["levels/one.xml"] = '<Level><Spawn type="Keeper" name="kay" x="160" y="90"/></Level>',
    ["scripts/apiary.lua"] = SCRIPT,
    ["assets/keeper@56x40.png"] = sample("hero@56x40.png"),
    ["assets/gem@16x16.png"] = sample("items/gem@16x16.png"),
    ["assets/buzz.wav"] = sample("sounds/squeak.wav"),
  }
  return screen.play({ folder }, env), folder
end

local function search(window, text)
  window:press("Search")
  window:key("ctrl+a")
  window:type(text)
end

local function inspect(window, wanted)
  window:key("F1")
  search(window, "kay\r")
  if wanted then search(window, wanted) end
end

local function enter(window, control, text)
  window:press(control)
  window:type(text .. "\r")
end

local function saved(window, path)
  window:press("Save")
  return harness.read(path)
end

describe("the inspector #linux", function()
  it("edits lists and records, with pickers, and undoes it all", function()
    local heard = harness.temporary(".raw")
    local opened, folder = open_game { SDL_AUDIODRIVER = "disk", SDL_DISKAUDIOFILE = heard }
    local window <close> = opened
    inspect(window, "apiary")
    window:press("Apiary.season")
    window:press("Choose autumn")
    window:press("Apiary.hum")
    window:press("Hear buzz")
    harness.wait_until(function()
      return harness.exists(heard) and harness.read(heard):find("[^\0]")
    end)
    window:press("Choose buzz")
    enter(window, "Add to Apiary.flowers", "clover")
    window:press("Add to Apiary.hives")
    enter(window, "Apiary.hives[3].name", "east")
    enter(window, "Apiary.hives[3].queen", "be")
    window:press("Apiary.hives[3].sign")
    window:press("Choose gem")
    local x, y = window:locate("Apiary.hives[3].frames")
    window:drag(x, y, x + 16, y)
    window:press("Move up Apiary.hives[3]")
    window:press("Remove Apiary.hives[1]")
    assert.equal([[
    <Apiary season="autumn" hum="buzz" flowers="clover">
      <Hive name="east" queen="Bee" sign="gem" frames="6"/>
      <Hive name="south"/>
    </Apiary>]], saved(window, folder .. "/actors/cast.xml"):match(" *<Apiary.*</Apiary>"))
    assert.equal("east", window.game:ask(APIARY .. ".hives[1].name"))
    for _ = 1, 10 do window:key("ctrl+z") end
    assert.equal(ACTORS, saved(window, folder .. "/actors/cast.xml"))
  end)

  it("adds and removes components where the designer chose", function()
    local opened, folder = open_game()
    local window <close> = opened
    inspect(window)
    enter(window, "Add a component", "vei")
    window:press("This actor")
    window:press("Remove Animation")
    assert.matches("</Apiary>\n    <Veil/>", saved(window, folder .. "/actors/cast.xml"), 1, true)
    assert.matches('<Animation remove="true"/>', harness.read(folder .. "/levels/one.xml"), 1, true)
    assert.equal("2.0\tnil",
      window.game:ask("selected:get('Veil').mesh + 0.0, selected:get('Animation')"))

    window.game:send("world.spawn('Bee', 20, 20)")
    search(window, "Bee\r")
    enter(window, "Add a component", "vei")
    assert.equal("true", window.game:ask("selected:get('Veil') ~= nil, edit.unsaved()"))
    window:press("Remove Veil")
    assert.equal("nil", window.game:ask("selected:get('Veil'), edit.unsaved()"))
  end)

  it("gives a clip's frame a hit area", function()
    local opened, folder = open_game()
    local window <close> = opened
    local function shows_area(picture) return picture:find("f08cff") ~= nil end
    inspect(window, "clips")
    window:press("Unfold Animation.clips")
    window:press("Unfold Animation.clips[2]")
    window:press("swing frame 2")
    window:press("Area net")
    window:wait_to_see("the area", shows_area)
    assert.matches('loop="false">\n        <Frame index="2" area="net"/>\n      </Clip>',
      saved(window, folder .. "/actors/cast.xml"), 1, true)
    window:press("Area net")
    assert.not_matches("<Frame", saved(window, folder .. "/actors/cast.xml"))
  end)

  it("finds and changes what is on self, goes to a state, and a rewind repeats that", function()
    local window <close> = open_game()
    local game = window.game
    inspect(window, "jars")
    enter(window, "Apiary.shed.jars[2]", "6 * 7")
    search(window, "rusty")
    enter(window, "Apiary.shed.door", 'a "new" one')
    assert.equal('a "new" one', game:ask(APIARY .. ".shed.door"))
    search(window, "apiary")
    window:press("Unfold Apiary.shed")
    window:press("Apiary.shed.locked")
    window:press("Unfold Apiary.stung")
    local number = game:ask("selected"):match("#(%d+)")
    enter(window, ("Apiary.stung[edit.actor(%s)]"):format(number), "3")
    local x, y = window:locate("Apiary.honey")
    window:drag(x, y, x + 100, y)
    window:press("State of Apiary")
    window:press("Choose smoking")
    game:wait_for("puff")
    local STATE = ("(function(self) return self.shed.jars[2], self.shed.locked, self.honey, "
      .. "self.stung[self.actor], self.state end)(%s)"):format(APIARY)
    assert.equal("42\tfalse\t2.0\t3\tsmoking", game:ask(STATE))

    window:press("All actors")
    assert.equal("nil", game:ask("selected"))
    local tick = game:ask("world.tick()")
    game:wait_until("world.tick() > " .. tick + 10, true)
    game:send("rewind(0.1)")
    assert.equal("42\tfalse\t2.0\t3\tsmoking", game:ask(STATE))
  end)

  it("has the history of what happened before it was opened", function()
    local window <close> = open_game()
    local game = window.game
    local drone = game:ask("world.spawn('Bee', 0, 0)"):match("Bee#%d+")
    game:send("world.with('Render')[2]:add('Drone')")
    game:wait_until(APIARY .. ".state", "peeking")
    game:send("for _ = 1, 9000 do world.spawn('Bee', 0, 0):send('buzz') end")
    game:send("for i = 1, 50 do world.find('kay'):send('buzz', { i }) end")
    inspect(window)
    window:press("History")
    window:box_of("buzz: 3")
    window:box_of("buzz: 50; the last of 50 in a row")
    window:box_of('swarm: bees = {40, "north"}; from ' .. drone)
    window:box_of("fleeing: self:go on swarm, scripts/apiary.lua:14")
    window:box_of("hiding: returned, scripts/apiary.lua:17")
    window:box_of("peeking: its time ran out, scripts/apiary.lua:20")
  end)
end)
