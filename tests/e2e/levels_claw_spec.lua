local files = require "level_files"
local harness = require "harness"

local SOLID, GROUND, LADDER, DEADLY = 1, 2, 3, 4

--- Ten tiles wide, with a floor at y = 320 on which the player starts at x = 96.
local function level(changes)
  local all = {
    rows = { "..........", "..........", "..........", "..........", "..........", "1111111111" },
    start = { 96, 270 },
    attributes = { { SOLID }, { LADDER } },
  }
  for key, value in pairs(changes or {}) do all[key] = value end
  return files.wwd(all)
end

--- Runs the body of a `troupe test` test on the level, with `player` at hand.
local function passes(wwd, body, more)
  local game = {
    ["levels/a.wwd"] = wwd,
    ["tests/a_test.lua"] = ([[test("level", function(t)
      t:level("levels/a.wwd")
      local player = world.find("player")
      %s
    end)]]):format(body),
  }
  for path, bytes in pairs(more or {}) do game[path] = bytes end
  local result = harness.troupe { "test", harness.folder(game) }
  assert.equal(0, result.status, result.out .. result.err)
end

local function refused(wwd, message)
  local _, result = files.info(harness.folder { ["a.wwd"] = wwd } .. "/a.wwd")
  assert.equal(1, result.status)
  assert.matches(message, result.err, 1, true)
end

local function with_word(bytes, offset, number)
  return bytes:sub(1, offset) .. files.words { number } .. bytes:sub(offset + 5)
end

describe("a Claw level", function()
  it("collides by uniform, rectangle and mask attributes", function()
    local speck = ("\0"):rep(20) .. "\1" .. ("\0"):rep(43)
    local mask = speck .. ("\0"):rep(64 * 39) .. (("\9"):rep(32) .. ("\1"):rep(32)):rep(24)
    passes(level {
      compressed = true,
      rows = { ".....", "12345" },
      attributes = { { SOLID }, { 0, SOLID, 10, 20, 29, 64 }, mask, { DEADLY }, { GROUND } },
      start = { 0, -500 },
    }, [[local function floor(x) return select(3, physics.raycast(x, 0, x, 200)) end
      t:near(floor(30), 64)
      t:near(floor(64 + 10.5), 84)
      t:near(floor(64 + 29.5), 84)
      t:equal(physics.raycast(64 + 30.5, 0, 64 + 30.5, 200), false)
      t:equal(physics.raycast(128 + 20.5, 0, 128 + 20.5, 200), false)
      t:near(floor(128 + 40), 104)
      t:equal({ physics.tile_at(200, 100), physics.tile_at(260, 100) }, { "deadly", "one_way" })]])
  end)

  it("gives a player who runs, collects and climbs", function()
    passes(level {
      rows = { "......", "....2.", "....2.", "....2.", "....2.", "111111" },
      objects = { { logic = "TreasurePowerup", image = "GAME_TREASURE_RINGS_RED", x = 200,
        y = 290 } },
    }, [[t:hold("right")
      t:step_until(function() return player:position() > 280 end)
      t:equal(world.data.score, 1500)
      t:release()
      t:hold("up")
      t:step_until(function() return select(2, player:position()) < 30 end)]])
  end)

  it("has elevators that carry the player over their whole range", function()
    passes(level { start = { 96, 130 }, objects = {
      { logic = "TriggerElevator", x = 96, y = 200, min_x = 50, max_x = 400, speed_x = 200,
        direction = 6 },
      { logic = "PathElevator", name = "path", x = 500, y = 100, move_left = 2, move_top = 50,
        move_right = 9, move_bottom = 20 },
    } }, [[t:step_until(function() return player:position() > 399 end)
      t:step_until(function() return player:position() < 51 end)
      t:equal(world.find("path"):get("Kinematic").path,
        { { x = 0, y = 0 }, { x = 0, y = 50 }, { x = 20, y = 30 } })]])
  end)

  it("takes patrols, timings and loot from the objects' fields", function()
    passes(level { objects = {
      { logic = "Officer", name = "guard", x = 400, y = 270, min_x = 350, max_x = 450 },
      { logic = "TogglePeg3", name = "peg", x = 500, y = 50, speed_x = 2500, speed_y = -1 },
      { logic = "FrontCrate", name = "crate", x = 150, y = 295, powerup = 33, rect1_left = 24 },
    } }, [[local patrol, peg = world.find("guard"):get("Patrol"),
      world.find("peg"):get("TimedPlatform")
      t:equal({ patrol.min_x, patrol.max_x, peg.delay, peg.on_time, peg.off_time },
        { 350, 450, 1.5, 2.5, 1.5 })
      t:step(10)
      t:press("attack")
      t:step_until(function() return not world.find("crate") end)
      t:equal(#t:events("collected") + #world.with("Pickup"), 2)]])
  end)

  for logic, x in pairs { TowerCannonLeft = 400, SkullCannon = 20, Soldier = 400, Rat = 300 } do
    it("has a " .. logic .. " that hurts the player from afar", function()
      local foe = { logic = logic, name = "foe", x = x, y = 270, min_x = x - 60, max_x = x + 8 }
      passes(level { objects = { foe } },
        [[t:step_until(function() return player:get("Health").current < 5 end)
        assert(#t:events("fired") > 0 and player:distance_to(world.find("foe")) > 60)]])
    end)
  end

  it("has a seat that swings the player under a rope's top", function()
    passes(level { objects = { { logic = "AniRope", name = "rope", x = 320, y = 60 } } },
      [[local seat = world.find("rope")
      t:step_until(function() return select(2, seat:position()) > 205 end)
      local x, y = seat:position()
      player:set_position(x, y - 64)
      t:step_until(function() return player:position() > 440 end)
      t:step_until(function() return player:position() < 200 end)
      t:equal(player:get("Mover").ground, seat)]])
  end)

  it("leaves other logics as plain actors, with one warning", function()
    local facts, result = files.info(harness.folder { ["a.wwd"] = level { objects = {
      { logic = "Rope" }, { logic = "Boss" }, { logic = "Rope" }, { logic = "FrontCandy" },
    } } } .. "/a.wwd")
    assert.same({ 0, 4, 5 }, { result.status, facts.objects, facts.actors })
    assert.matches("^[^\n]*warning: [^\n]*plain actors: Rope %(2%), Boss %(1%)\n$", result.err)
  end)

  it("follows a table that the game replaces", function()
    passes(level { objects = { { logic = "Boss", name = "boss", smarts = 1500 } } },
      [[t:equal({ player, world.find("boss"):get("Health").max, physics.tile_at(1, 330) },
        { nil, 15, "deadly" })]], {
        ["actors/a.xml"] = '<Actor type="Brute"><Health/></Actor>',
        ["assets/std/claw.xml"] = [[<Claw><Levels><Attribute number="1" collision="deadly"/>
          <Logic name="b?ss" spawn="Brute"><Health max="$health|$smarts/100"/></Logic></Levels>
            </Claw>]],
      })
  end)

  it("uses the images that a game supplies", function()
    local art = {
      ["levels/a.wwd"] = level { objects = { { logic = "Rat", name = "rat",
        image = "LEVEL_BIG_RAT" } } },
      ["assets/level1/tiles/action/001.bmp"] = files.bmp(64, 64, function() return 0x123456 end),
      ["assets/level1/images/big/rat/frame001.bmp"] = files.bmp(8, 8, function() return 0 end),
    }
    assert.equal("123456ff", files.render(art, "levels/a.wwd")(10, 330))
    local result = files.play(art, "levels/a.wwd", 'print(world.find("rat"):get("Render").image)')
    assert.same({ "LEVEL1/IMAGES/BIG/RAT", "" }, { result.out, result.err })
  end)

  it("is not taken for a game", function()
    local result = harness.troupe { harness.folder { ["a.wwd"] = level() } .. "/a.wwd" }
    assert.equal(2, result.status)
    assert.matches("to play a level, use --level", result.err, 1, true)
  end)

  it("is refused when it is damaged", function()
    local plain, packed = level { objects = { { logic = "Rat" } } }, level { compressed = true }
    refused("<Level/>", "this is not a WWD level")
    refused(plain:sub(1, 1000), "cut short or damaged: the header")
    refused(plain:sub(1, -10), "cut short or damaged: a tile's attributes")
    refused(with_word(plain, 736, 1 << 30), "cut short or damaged: the planes")
    refused(with_word(plain, 1524 + 96, 1 << 20), "cut short or damaged: a plane's tiles")
    refused(with_word(plain, 1524 + 128, 1 << 30), "cut short or damaged: an object")
    refused(with_word(plain, 1524 + 88, 0), "the plane 'T³o' has an impossible size")
    refused(with_word(plain, 1524 + 8, 0), "no main plane")
    refused(packed:sub(1, -20), "is cut short")
    refused(with_word(packed, 744, 100), "holds more than the 100 bytes")
    refused(with_word(packed, 744, 1 << 31), "past the limit of 128 MiB")
  end)
end)
