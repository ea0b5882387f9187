-- A designer's tools, in a real window, worked by keyboard and mouse.
local harness = require "harness"
local screen = require "screen"

local ACTORS = [[
<Actors>
  <Actor type="Hero" tags="player">
    <Mover width="16" height="16"/>
    <Controller   jump_height='40'  speed="100"/> <!-- spaced oddly, on purpose -->
    <Gauge/>
  </Actor>
  <Actor type="Slug">
    <Slug pace="10"/>
    <Trigger width="16" height="16"/>
  </Actor>
</Actors>
]]

local LEVEL = [[
<Level>
  <Tiles size="20">
    ................
    ................
    ................
    ................
    ................
    ................
    ................
    ################
  </Tiles>
  <Spawn type="Hero" name="hero" x="40" y="132"/>
  <Spawn type="Slug" name="ann" x="160" y="90"/>
  <Spawn type="Slug" name="bob" x="240" y="90"/>
</Level>
]]

local SLUG = [[
local Slug = component "Slug" { props = { pace = 0 }, vars = { age = 0 } }
function Slug:update() self.age = self.age + 1 end
Slug.states = { initial = "dozing", dozing = {} }
]]

-- Prints the height of each jump, to the nearest ten.
local GAUGE = [[
local Gauge = component "Gauge" { phase = "late", vars = { height = 0 } }
function Gauge:update()
  self.height = math.max(self.height, 132 - select(2, self.actor:position()))
end
function Gauge:on_landed()
  if self.height > 5 then print(("jumped %.0f0"):format(self.height / 10)) end
  self.height = 0
end
]]

local ERROR_RED, TRIGGER_PINK = "ff7373", "f08cff"

local function open_game(screen_size)
  local folder = harness.folder {
    ["game.xml"] = '<Game id="workshop" start="levels/one.xml" width="320" height="180"/>',
    ["actors/cast.xml"] = ACTORS,
    ["levels/one.xml"] = LEVEL,
    ["scripts/slug.lua"] = SLUG,
    ["scripts/gauge.lua"] = GAUGE,
  }
  return screen.play({ folder }, nil, screen_size), folder
end

local function search(window, text)
  window:press("Search")
  window:key("ctrl+a")
  window:type(text .. "\r")
end

local function jump(window, height)
  local before = #window.game:out()
  window:xdotool("keydown", "space")
  local reached = harness.wait_until(function()
    return window.game:out():match("jumped (%d+)", before + 1)
  end)
  window:xdotool("keyup", "space")
  window:settle()
  assert.equal(height, tonumber(reached))
end

local function slug(name, field)
  return ("world.find('%s'):get('Slug').%s"):format(name, field)
end

local function shows(color)
  return function(picture) return picture:find(color) ~= nil end
end

describe("live editing", function()
  it("changes a jump, a state machine and a tile, mends a script and saves a value", function()
    local opened, folder = open_game()
    local window <close> = opened
    local game = window.game

    jump(window, 40)
    harness.edit(folder .. "/actors/cast.xml", "'40'", "'60'")
    game:wait_until("world.find('hero'):get('Controller').jump_height == 60", true)
    jump(window, 60)

    local age = tonumber(game:ask(slug("ann", "age")))
    harness.edit(folder .. "/scripts/slug.lua", "dozing = {}",
      'dozing = { update = function() return "cross" end }, cross = {}')
    game:wait_until(slug("ann", "state"), "cross")
    assert.is_true(tonumber(game:ask(slug("ann", "age"))) > age)

    local sky = window:picture():at(1240, 40)
    harness.edit(folder .. "/levels/one.xml", "................", "...............#")
    window:wait_to_see("the new tile", function(picture) return picture:at(1240, 40) ~= sky end)

    assert.is_nil(window:picture():find(ERROR_RED))
    harness.edit(folder .. "/scripts/slug.lua", "self.age + 1", "self.aeg + 1")
    game:wait_for("scripts/slug.lua:2: error")
    window:wait_to_see("the error", shows(ERROR_RED))
    jump(window, 60)
    age = game:ask(slug("ann", "age"))
    harness.edit(folder .. "/scripts/slug.lua", "aeg", "age")
    window:wait_to_see("no error", function(picture) return not picture:find(ERROR_RED) end)
    game:wait_until(slug("ann", "age") .. " > " .. age, true)

    window:key("F1")
    search(window, "hero")
    search(window, "jump_height")
    local x, y = window:locate("Controller.jump_height")
    window:drag(x, y, x + 20, y)
    jump(window, 80)
    window:press("Save")
    assert.equal(ACTORS:gsub("'40'", "'80'"), harness.read(folder .. "/actors/cast.xml"))
    jump(window, 80)
  end)
end)

describe("the inspector", function()
  it("is twice the size in a very large window", function()
    local window <close> = open_game("2560x1600")
    window:resize(2560, 1600)
    window:key("F1")
    search(window, "bob")
    search(window, "pace")
    assert.equal(2 * 22, select(4, window:box_of("Triggers")))
    window:press("Slug.pace")
    window:type("25\r")
    assert.equal(25, tonumber(window.game:ask(slug("bob", "pace"))))
  end)

  it("changes a prototype or one actor, undoes, and saves each in its own file", function()
    local opened, folder = open_game()
    local window <close> = opened
    local game = window.game
    local paces = ("('%%g %%g'):format(%s, %s)"):format(slug("ann", "pace"), slug("bob", "pace"))
    window:key("F1")
    search(window, "bob")
    search(window, "pace")
    window:press("Slug.pace")
    window:type("fast\r")
    assert.equal("10 10", game:ask(paces))
    window:key("ctrl+a")
    window:type("25\r")
    assert.equal("25 25", game:ask(paces))
    game:ask("world.spawn('Slug', 0, 0)")
    game:wait_until("world.with('Slug')[3]:get('Slug').pace == 25", true)
    window:press("Undo")
    assert.equal("10 10", game:ask(paces))

    window:press("This actor")
    window:press("Slug.pace")
    window:type("7.5")
    window:press("Search")
    assert.equal("10 7.5", game:ask(paces))
    window:press("Save")
    assert.matches('name="bob".-<Slug pace="7.5"/>', harness.read(folder .. "/levels/one.xml"))
    assert.equal(ACTORS, harness.read(folder .. "/actors/cast.xml"))
  end)

  it("outlines triggers, and drags an actor to a place that it saves", function()
    local opened, folder = open_game()
    local window <close> = opened
    window:key("F1")
    assert.is_nil(window:picture():find(TRIGGER_PINK))
    window:press("Triggers")
    window:wait_to_see("a trigger", shows(TRIGGER_PINK))
    window:press("Snap")
    local x, y = window:locate("Stage", 160 / 320, 90 / 180)
    window:drag(x, y, window:locate("Stage", 128 / 320, 74 / 180))
    assert.equal("128.0\t74.0", window.game:ask("world.find('ann'):position()"))
    window.game:ask("rewind(30)")
    assert.equal("128.0\t74.0", window.game:ask("world.find('ann'):position()"))
    window:key("ctrl+s")
    assert.equal(LEVEL:gsub('x="160" y="90"', 'x="128" y="74"'),
      harness.read(folder .. "/levels/one.xml"))
  end)

  it("undoes a whole drag at once, also after saving, and redoes it", function()
    local opened, folder = open_game()
    local window <close> = opened
    window:key("F1")
    search(window, "ann")
    local x, y = window:locate("Slug.pace")
    window:xdotool("mousemove", x, y, "mousedown", 1)
    for _, distance in ipairs { 20, 50, 100 } do
      window:xdotool("mousemove", x + distance, y)
      window:settle()
    end
    window:xdotool("mouseup", 1)
    window:key("ctrl+s")
    assert.equal(ACTORS:gsub('pace="10"', 'pace="20"'), harness.read(folder .. "/actors/cast.xml"))
    window:key("ctrl+z")
    assert.equal(10, tonumber(window.game:ask(slug("bob", "pace"))))
    window:key("ctrl+s")
    assert.equal(ACTORS, harness.read(folder .. "/actors/cast.xml"))
    window:key("ctrl+y")
    assert.equal(20, tonumber(window.game:ask(slug("bob", "pace"))))
  end)

  it("asks before it quits with unsaved edits", function()
    local opened, folder = open_game()
    local window <close> = opened
    local game = window.game
    game:ask("edit.set('Slug', 'Slug.pace', 11)")
    game:ask("world.quit()")
    window:press("Keep editing")
    assert.equal("actors/cast.xml", game:ask("edit.unsaved()"))
    game:ask("world.quit()")
    local x, y = window:locate("Save and quit")
    window:xdotool("mousemove", x, y, "click", 1)
    harness.wait_until(function() return harness.read(folder .. "/actors/cast.xml") ~= ACTORS end)
    assert.equal(0, game:stop().status)
    assert.equal(ACTORS:gsub('pace="10"', 'pace="11"'), harness.read(folder .. "/actors/cast.xml"))
  end)

  it("shows the state of each of an actor's state machines", function()
    local opened, folder = open_game()
    local window <close> = opened
    harness.write(folder .. "/scripts/horn.lua",
      'local Horn = component "Horn" {} Horn.states = { initial = "quiet", quiet = {} }')
    harness.edit(folder .. "/actors/cast.xml", '<Slug pace="10"/>', '<Slug pace="10"/><Horn/>')
    window:key("F1")
    window:press("States")
    local _, upper = window:locate("Slug: dozing")
    local _, lower = window:locate("Horn: quiet")
    assert.is_true(upper < lower)
  end)

  it("draws the rays that were cast", function()
    local opened, folder = open_game()
    local window <close> = opened
    harness.edit(folder .. "/scripts/slug.lua", "self.age = ",
      "physics.raycast(100, 20, 100, 170) self.age = ")
    window:key("F1")
    assert.is_nil(window:picture():find(ERROR_RED))
    window:press("Rays")
    window:wait_to_see("a ray that hit", shows(ERROR_RED))
    assert.equal("", window.game:err():match("error") or "")
  end)

  it("pauses, steps, rewinds, and loops one jump while it is edited", function()
    local window <close> = open_game()
    local game = window.game
    local function tick() return tonumber(game:ask("world.tick()")) end
    game:wait_until("world.tick() > 60", true)
    jump(window, 40)
    window:key("F3")
    local paused = tick()
    window:key("F4", "F4")
    game:wait_until("world.tick()", paused + 2)
    window:settle()
    assert.equal(paused + 2, tick())

    search(window, "hero")
    search(window, "jump_height")
    window:click(window:locate("Time", 0))
    assert.is_true(tick() < 60)
    window:press("Loop")
    window:press("Controller.jump_height")
    window:type("20\r")
    harness.wait_until(function() return game:out():find("jumped 20.*jumped 20") end,
      function() return "two lower jumps in\n" .. game:out() end)
  end)
end)

describe("a rewind", function()
  it("does not bring back a value that was saved, undone or edited since", function()
    local opened, folder = open_game()
    local window <close> = opened
    local game = window.game
    local function enter(value)
      window:press("Slug.pace")
      window:type(value .. "\r")
    end
    local function pace_after_rewind(tick)
      game:ask(("rewind((world.tick() - %d) / 60)"):format(tick))
      return tonumber(game:ask(slug("ann", "pace")))
    end
    window:key("F1")
    search(window, "ann")
    search(window, "pace")
    enter(20)
    local tick = game:ask("world.tick()") + 45
    game:wait_until("world.tick() > " .. tick, true)
    window:key("F3")
    enter(30)
    assert.equal(30, pace_after_rewind(tick))
    window:key("ctrl+z", "ctrl+z")
    assert.equal(10, pace_after_rewind(tick))
    enter(40)
    window:press("Save")
    game:wait_until("world.spawn('Slug', 0, 0):get('Slug').pace == 40", true)
    assert.equal(40, pace_after_rewind(tick))
    harness.edit(folder .. "/actors/cast.xml", 'pace="40"', 'pace="50"')
    game:wait_until(slug("ann", "pace") .. " == 50", true)
    assert.equal(50, pace_after_rewind(tick))
  end)
end)

describe("the console", function()
  it("runs, completes and recalls lines, and keeps its keys from the game", function()
    local window <close> = open_game()
    window:key("grave")
    window:type("world.data.n = (world.data.n or 0) + world.cou\t()\r")
    assert.equal("3", window.game:ask("world.data.n"))
    window:key("Up", "Return")
    assert.equal("6", window.game:ask("world.data.n"))
    window:type("oops()\r")
    window:wait_to_see("the error", shows(ERROR_RED))
    assert.equal("40.0", window.game:ask("(world.find('hero'):position())"))
    window:key("Escape")
    jump(window, 40)
  end)
end)

describe("the profiler", function()
  it("lists component types on F2", function()
    local window <close> = open_game()
    local type_green = "7ddc8c"
    assert.is_nil(window:picture():find(type_green))
    window:key("F2")
    window:wait_to_see("a row for a type", shows(type_green))
  end)
end)
