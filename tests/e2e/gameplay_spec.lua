-- Play that only a whole run shows: riders on the screen, moved homes, saves and heaps of triggers.
local harness = require "harness"
local screen = require "screen"

local function game(level, files)
  files = files or {}
  files["game.xml"] =
    '<Game id="play" width="120" height="60" background="#000" start="levels/a.xml"/>'
  files["levels/a.xml"] = level
  return harness.folder(files)
end

local function play(folder, ...)
  local result = harness.troupe({ "--headless", ... }, { cwd = folder })
  assert.same({ 0, "" }, { result.status, result.err })
  return result.out
end

describe("a still rider keeps its pixel on a moving platform", function()
  local LEVEL = [[<Level>
    <Actor type="Raft" x="30" y="40"><Mover width="32" height="8" solid="true"/>
      <Kinematic path="60,-13" speed="25"/>%s</Actor>
    <Actor type="Rider" x="30.4" y="32.5"><Mover width="7" height="7"/>%s</Actor>
  </Level>]]
  local FOLLOW = '<CameraFollow confine="false" deadZoneX="0" deadZoneY="0"/>'

  for name, looks in pairs {
    ["as pictures"] = { '<Render image="raft"/>', '<Render image="rider"/>' },
    ["as shapes"] = { '<Shape color="#0f0"/>', '<Shape color="#f00"/>' },
    ["under a camera that follows"] =
      { '<Render image="raft"/>', '<Shape color="#f00"/>' .. FOLLOW },
  } do
    it(name, function()
      local folder = game(LEVEL:format(looks[1], looks[2]), { ["assets/.keep"] = "" })
      harness.exec { "convert", "-size", "32x8", "xc:#0f0", folder .. "/assets/raft.png" }
      harness.exec { "convert", "-size", "7x7", "xc:#f00", folder .. "/assets/rider.png" }
      local first
      for tick = 10, 15 do
        play(folder, "--ticks", tick, "--screenshot", "shot.png")
        local picture = screen.picture(folder .. "/shot.png")
        local x, y = picture:find("ff0000")
        local raft_x, raft_y = picture:find("00ff00")
        first = first or x - raft_x
        assert.same({ first, 7 }, { x - raft_x, raft_y - y })
      end
    end)
  end
end)

describe("a moved actor keeps to its new home", function()
  local LEVEL = [[<Level gravity="0">
    <Actor type="Lift" name="lift" x="100" y="100"><Kinematic path="40,0" speed="400"/></Actor>
    <Actor type="Rat" name="rat" x="100" y="200"><Mover/><Patrol range="20" speed="400"/></Actor>
    <Actor type="Bat" name="bat" x="100" y="300"><Mover/><Flying range="20" bob="0"/></Actor>
    <Actor type="Hero" name="hero" x="100" y="400"><Health/><Lives count="0" delay="0"/></Actor>
  </Level>]]
  local MOVED = LEVEL:gsub('x="100" y="', 'x="900" y="1')
  local HOMES = [[(function()
    local homes = {}
    for _, name in ipairs { "lift", "rat", "bat", "hero" } do
      local x, y = world.find(name):position()
      homes[#homes + 1] = ("%d,%d"):format((x + 50) // 100, (y + 0.5) // 1)
    end
    return table.concat(homes, " ")
  end)()]]
  HOMES = HOMES:gsub("%s+", " ")
  local NEW_HOMES = "9,1100 9,1200 9,1300 9,1400"

  it("when its file is edited in play", function()
    local folder = game(LEVEL)
    local process <close> = harness.start { folder, "--headless" }
    process:wait_until("world.tick() > 5", true)
    harness.write(folder .. "/levels/a.xml", MOVED)
    process:wait_until("(world.find('hero'):position()) == 900", true)
    local tick = process:ask("world.tick(), world.find('hero'):send('kill')")
    process:wait_until(("world.tick() > %d + 60"):format(tick:match("%d+")), true)
    assert.equal(NEW_HOMES, process:ask(HOMES):match("%d.*%d"))
  end)

  it("when it is dragged in the inspector", function()
    local folder = game([[<Level gravity="0"><Actor type="Lift" name="lift" x="60" y="30">
      <Mover width="30" height="30"/><Shape/><Kinematic path="2,0" speed="400"/></Actor></Level>]])
    local window <close> = screen.play { folder }
    window:key("F1")
    window:drag(470, 341, 470, 441)
    window:key("F1")
    local tick = window.game:ask("world.tick()")
    window.game:wait_until(("world.tick() > %d + 30"):format(tick), true)
    assert.is_true(tonumber(window.game:ask("select(2, world.find('lift'):position())")) > 35)
  end)

  it("when a save from before the edit is loaded", function()
    local folder = game(LEVEL)
    play(folder, "--ticks", 8, "--eval", "world.find('hero'):send('kill')", "--save", "a.save")
    harness.write(folder .. "/levels/a.xml", MOVED)
    local homes = play(folder, "--load", "a.save", "--ticks", 200, "--eval", HOMES)
    assert.equal(NEW_HOMES, homes:match("%d.*%d"))
  end)
end)

it("homes and checkpoints go with the tiles when a row is added above them", function()
  local LEVEL = [[<Level><Tiles size="32">%s
    #......#
    #.#....#
    ########
    </Tiles>
    <Actor type="Lift" name="lift" x="100" y="%d"><Kinematic path="40,0" speed="400"/></Actor>
    <Actor type="Hero" name="hero" x="48" y="%d"><Mover width="8" height="8"/><Health/>
      <Lives count="0" delay="0"/></Actor>
  </Level>]]
  local folder = game(LEVEL:format("", 20, 40))
  local process <close> = harness.start { folder, "--headless" }
  process:ask("world.find('hero'):send('checkpoint', { x = 200, y = 60 })")
  harness.write(folder .. "/levels/a.xml", LEVEL:format("\n    ........", 52, 72))
  process:wait_until("select(2, world.find('lift'):position()) == 52", true)
  local tick = process:ask("world.tick()")
  process:wait_until(("world.tick() > %d + 40"):format(tick), true)
  assert.equal("52.0", process:ask("select(2, world.find('lift'):position())"))
  assert.equal(92, tonumber(process:ask("world.find('hero'):get('Lives').return_y")))
end)

it("a game seen from above goes on from a save exactly as an unbroken one does", function()
  local folder = game([[<Level gravity="0"><Tiles size="16">
    ####################
    #./....#.....#.....#
    #......#.....#.....#
    #..........\.......#
    #......#.....#.....#
    ####################
    </Tiles>
    <Actor type="Hero" tags="player" x="60" y="61"><Mover width="16" height="16"/>
      <TopDownController/><Health max="3"/><Lives count="0"/><Ranged action="attack"/></Actor>
    <Actor type="Heart" x="60" y="61"><Trigger/><Pickup health="1" waits="true"/></Actor>
    <Actor type="Gate" name="gate" x="216" y="56"><Mover width="4" height="16"/><Door/>
      <Cycle delay="2" onTime="1"/></Actor>
    <Actor type="Villager" x="30" y="70"><Mover width="12" height="12" solid="true"/>
      <Patrol pause="0.3"/></Actor>
    <Actor type="Hound" x="280" y="30"><Mover width="12" height="12"/><PathFollower speed="90"/>
      <Health max="9"/><Sight behind="true"/><Attacker/><Melee/><Render/>
      <Trigger><Area name="bite"/></Trigger>
      <Animation speed="9"><Clip name="idle" frames="1 1 1 1 1 1 1" fps="24">
        <Frame index="3" area="bite"/></Clip></Animation></Actor>
  </Level>]], {
    ["input.txt"] = "30 +right\n90 +attack\n91 -attack\n120 +up\n200 -right\n200 +left\n300 -up",
  })
  local unbroken = play(folder, "--input", "input.txt", "--hash", "--ticks", 500)
  for tick = 13, 499, 61 do
    play(folder, "--input", "input.txt", "--ticks", tick, "--save", "part.save")
    assert.equal(unbroken,
      play(folder, "--input", "input.txt", "--hash", "--load", "part.save", "--ticks", 500 - tick))
  end
end)

it("a heap of triggers is switched off and its script blamed, while others work on", function()
  local folder = game([[<Level gravity="0">
    <Actor type="Zone" name="zone"><Trigger/></Actor></Level>]], {
    ["actors/rat.xml"] = '<Actor type="Rat"><Mover/><Trigger/><Hazard/></Actor>',
    ["scripts/main.lua"] = "\nfor _ = 1, 10000 do world.spawn('Rat', 0, 0) end",
  })
  local result = harness.troupe { folder, "--headless", "--ticks", 3, "--eval",
    "#world.find('zone'):get('Trigger'):overlapping()" }
  assert.matches("^scripts/main.lua:2: error: too many actors .* 10000 Rat actors[^\n]*\n$",
    result.err)
  assert.equal("10000\n", result.out)
end)
