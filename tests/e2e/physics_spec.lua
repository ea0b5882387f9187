-- Physics across processes, saves and live edits.
local harness = require "harness"

-- Everything but rigid bodies, stirred at random. Each event goes into a running checksum.
local STIRRED = {
  ["game.xml"] = '<Game id="stirred" start="levels/room.xml"><Global type="Stirrer"/></Game>',
  ["levels/room.xml"] = [[<Level><Tiles size="32">
    ####################
    #..................#
    #..===...H##.......#
    #........H.....==..#
    #.../#\..H.........#
    #../###\.H..^^../#.#
    ####################
  </Tiles></Level>]],
  ["actors/cast.xml"] = [[<Actors>
    <Actor type="Stirrer"><Stirrer/></Actor>
    <Actor type="Walker"><Mover width="14" height="20"/></Actor>
    <Actor type="Guard" parent="Walker">
      <Mover senses_ledges="true"/>
      <Trigger><Area name="body"/><Area name="sword" x="20" radius="9" enabled="false"/></Trigger>
    </Actor>
    <Actor type="Keg"><Mover width="24" height="24" solid="true"/></Actor>
    <Actor type="Lift" parent="Keg"><Mover width="48" gravity_scale="0" surface_speed="20"/></Actor>
    <Actor type="Zone"><Trigger/></Actor>
  </Actors>]],
  ["scripts/stirrer.lua"] = [[
    local Stirrer = component "Stirrer" { vars = { sum = 0 } }
    local function pick(list) return list[math.random(#list)] end
    local function speed() return pick { 0, 0, 0, 60, -150, 300, -5000 } end
    local STIRS = {
      function(_, mover) mover.vx, mover.vy = speed(), speed() end,
      function(_, mover) mover.vx, mover.vy = 0, -0.0 end,
      function(_, mover) mover.height = math.random(8, 70) end,
      function(_, mover) mover.collides_with = { pick { "all", "all", "none" } } end,
      function(_, mover) mover.one_way = not mover.one_way end,
      function(_, mover) mover.climbing = mover:drop_through() end,
      function(actor) actor:set_position(math.random(40, 600), math.random(40, 180)) end,
      function(actor) actor:set_facing(-actor:facing()) end,
      function(actor) if world.count() > 40 then actor:destroy() end end,
      function() physics.set_tile(math.random(40, 600), 170, pick { "solid", "empty" }) end,
      function(actor)
        local trigger = actor:get("Trigger")
        if trigger then trigger:set_area_enabled("sword", not trigger:area_enabled("sword")) end
      end,
    }
    function Stirrer.update()
      if world.count() < 45 then
        world.spawn(pick { "Walker", "Guard", "Guard", "Keg", "Lift", "Zone" },
          math.random(40, 600), math.random(40, 180))
      end
      local movers = world.with("Mover")
      if #movers == 0 then return end
      local actor = pick(movers)
      pick(STIRS)(actor, actor:get("Mover"))
    end
    local EVENTS = { "landed", "hit_wall", "hit_ceiling", "crushed", "ledge", "stepped_on",
      "stepped_off", "touched_deadly", "enter", "exit" }
    for number, name in ipairs(EVENTS) do
      Stirrer["on_any_" .. name] = function(self, event, actor)
        local x = actor:position()
        self.sum = (self.sum * 31 + number + math.floor(x * 1000) + (event.nx or 0) // 1) % 1000003
      end
    end]],
}

-- The same room, with bodies that sleep, wake, join and go among the Movers.
local TUMBLED = {
  ["game.xml"] = [[<Game id="tumbled" start="levels/room.xml">
    <Global type="Stirrer"/><Global type="Tumbler"/></Game>]],
  ["actors/bodies.xml"] = [[<Actors>
    <Actor type="Tumbler"><Tumbler/></Actor>
    <Actor type="Crate"><Physics width="14" height="14"/></Actor>
    <Actor type="Ball"><Physics shape="circle" radius="6" elasticity="0.4"/></Actor>
    <Actor type="Hook"><Physics shape="polygon" points="-8,-8 0,0 8,-8 8,8 -8,8"/></Actor>
  </Actors>]],
  ["scripts/tumbler.lua"] = [[
    local Tumbler = component "Tumbler" { vars = { sum = 0 } }
    local function pick(list) return list[math.random(#list)] end
    function Tumbler.update()
      local bodies = world.with("Physics")
      if #bodies < 30 then
        world.spawn(pick { "Crate", "Ball", "Hook" }, math.random(40, 600), math.random(40, 180))
      elseif math.random(10) == 1 then
        pick(bodies):destroy()
      elseif math.random(40) == 1 then
        bodies[1]:get("Physics"):join(bodies[math.random(2, 30)], { type = "rope" })
      end
    end
    function Tumbler:on_any_collision(event)
      self.sum = (self.sum * 31 + math.floor(event.speed * 1000)) % 1000003
    end]],
}
for path, text in pairs(STIRRED) do TUMBLED[path] = TUMBLED[path] or text end

local function hash(folder, ...)
  local result = harness.troupe { folder, "--headless", "--hash", ... }
  assert.equal("", result.err)
  assert.matches("%x+", result.out)
  return result.out
end

describe("a world of Movers and Triggers", function()
  it("continues from a save exactly as it would have", function()
    local folder, save = harness.folder(STIRRED), harness.temporary(".save")
    for seed = 1, 12 do
      local ticks = seed * 53
      hash(folder, "--seed", seed, "--ticks", ticks, "--save", save)
      assert.equal(hash(folder, "--seed", seed, "--ticks", ticks + 200),
        hash(folder, "--load", save, "--ticks", 200))
    end
  end)
end)

describe("rigid bodies", function()
  it("print nothing, and keep their joints and contacts through a save", function()
    local folder = harness.folder {
      ["game.xml"] = '<Game id="bodies" start="levels/one.xml"/>',
      ["levels/one.xml"] = [[<Level><Tiles size="32">####</Tiles>
        <Actor type="Crate" name="crate"><Position x="40" y="-16"/><Physics/><Bell/></Actor>
        <Actor type="Bob" name="bob">
          <Position x="300" y="0"/><Physics><Joint type="rope" to_y="-50"/></Physics>
        </Actor></Level>]],
      ["scripts/bell.lua"] = [[
        local Bell = component "Bell" {}
        function Bell.on_collision() print("ding") end]],
    }
    local save = harness.temporary(".save")
    local first = harness.troupe { folder, "--headless", "--ticks", 60, "--save", save }
    assert.same({ "ding\n", "" }, { first.out, first.err })
    local second = harness.troupe { folder, "--headless", "--load", save, "--ticks", 60,
      "--eval", "select(2, world.find('bob'):position()) < 1" }
    assert.same({ "true\n", "" }, { second.out, second.err })
  end)

  it("give one result in every process, and after every load of a save", function()
    local folder, save = harness.folder(TUMBLED), harness.temporary(".save")
    local first = hash(folder, "--ticks", 500, "--save", save)
    assert.equal(first, hash(folder, "--ticks", 500))
    local loaded = hash(folder, "--load", save, "--ticks", 300)
    assert.equal(loaded, hash(folder, "--load", save, "--ticks", 300))
  end)

  it("have their polygons checked without playing", function()
    local result = harness.troupe { "check", harness.folder {
      ["game.xml"] = '<Game id="bent"/>',
      ["actors/bow.xml"] = [[<Actor type="Bow">
        <Physics shape="polygon" points="0,0 10,10 10,0 0,10"/></Actor>]],
    } }
    assert.matches("actors/bow.xml:2: error: .*edges that cross", result.err)
  end)
end)

describe("a live edit", function()
  local folder, game
  local FEET = "math.floor(select(2, world.find('it'):position()) + %s.height / 2 + 0.5)"

  local function start(component)
    folder = harness.folder {
      ["game.xml"] = '<Game id="edited" start="levels/one.xml"/>',
      ["actors/it.xml"] = ('<Actor type="It"><%s width="20" height="20"/></Actor>')
        :format(component),
      ["levels/one.xml"] = [[<Level><Tiles size="32">
        ...
        .#.
        ###</Tiles><Spawn type="It" name="it" x="48" y="20"/></Level>]],
    }
    game = harness.start { folder, "--headless" }
  end

  after_each(function() game:stop() end)

  for _, component in ipairs { "Mover", "Physics" } do
    it("to an image resizes an unsized " .. component, function()
      local part = ("world.find('it'):get('%s')"):format(component)
      local sheet = harness.read("assets/effects/sparkle@18x18.png")
      start(component)
      game:wait_until(part .. ".height == 20", true)
      harness.write(folder .. "/assets/it@18x18.png", sheet)
      harness.edit(folder .. "/actors/it.xml", 'width="20" height="20"/>', '/><Render image="it"/>')
      game:wait_until(part .. ".height == 18", true)
      os.rename(folder .. "/assets/it@18x18.png", folder .. "/assets/it@9x9.png")
      game:wait_until(part .. ".height == 9", true)
      game:wait_until(FEET:format(part), 32)
    end)

    it("reaches a resting " .. component, function()
      local part = ("world.find('it'):get('%s')"):format(component)
      start(component)
      game:wait_until("world.tick() > 45", true)
      harness.edit(folder .. "/levels/one.xml", ".#.", "...")
      game:wait_until(FEET:format(part), 64)
      harness.edit(folder .. "/actors/it.xml", 'height="20"', 'height="30"')
      game:wait_until(part .. ".height == 30", true)
      game:wait_until(FEET:format(part), 64)
      harness.edit(folder .. "/levels/one.xml", "...\n        ###", "###\n        ###")
      game:wait_until(FEET:format(part), 32)
      assert.equal("", game:err())
    end)
  end
end)
