-- Rigid bodies through saves: in other processes, from old and edited saves, and on changed files.
local harness = require "harness"

local GAME = "tests/games/bodies"

local function play(folder, ...)
  local result = harness.troupe { folder, "--headless", ... }
  assert.same({ 0, "" }, { result.status, result.err })
  return result.out
end

local function copy_of_game()
  local folder = harness.folder()
  harness.exec { "cp", "-r", GAME .. "/.", folder }
  return folder
end

local function number(folder, save, ticks, expression)
  local result = harness.troupe { folder, "--headless", "--load", save, "--ticks", ticks,
    "--eval", expression }
  return assert(tonumber(result.out), result.err)
end

local function y_of(name) return ("(select(2, world.find('%s'):position()))"):format(name) end

describe("a game of rigid bodies", function()
  it("ends the same, however often it is saved and loaded in another process", function()
    for seed = 1, 4 do
      math.randomseed(seed)
      local save, ticks = harness.temporary(".save"), math.random(100)
      play(GAME, "--seed", seed, "--ticks", ticks, "--save", save)
      local hash
      for _ = 1, 5 do
        local more = math.random(200)
        hash = play(GAME, "--load", save, "--ticks", more, "--save", save, "--hash")
        ticks = ticks + more
      end
      assert.matches("%x+", hash)
      assert.equal(play(GAME, "--seed", seed, "--ticks", ticks, "--hash"), hash)
    end
  end)
end)

describe("a save of format 1", function()
  -- Version 0.1.0 wrote it after 20 ticks of levels/joints.xml, and printed fixtures/1.txt.
  local SAVE = GAME .. "/fixtures/1.save"

  it("has each body where it was, as fast as it was", function()
    assert.equal(harness.read(GAME .. "/fixtures/1.txt"),
      play(GAME, "--load", SAVE, "--ticks", 0, "--eval", "require('listing')()"))
  end)

  it("has its joints and its stack", function()
    for name, lowest in pairs {
      top = -20, perched = -9, weld = 1, pivot = 41, rod = 41, rope = 41, spring = 20,
    } do
      assert.is_true(number(GAME, SAVE, 200, y_of(name)) < lowest, name)
    end
  end)
end)

describe("a body that was saved asleep", function()
  local folder, save

  before_each(function()
    folder, save = copy_of_game(), harness.temporary(".save")
    play(folder, "--level", "levels/joints.xml", "--ticks", 100, "--save", save)
  end)

  it("sleeps on", function()
    assert.equal(1, number(folder, save, 1, "world.find('top'):get('Physics').sleeping and 1"))
  end)

  for what, case in pairs {
    ["its tiles are gone"] = { "levels/joints.xml", "####", "...#", "top" },
    ["its shelf has moved"] =
      { "levels/joints.xml", 'x="200" y="0"', 'x="200" y="900"', "perched" },
    ["its shelf is on another layer"] =
      { "actors/cast.xml", 'body="static"', 'body="static" collides_with="none"', "perched" },
  } do
    it("falls if " .. what, function()
      harness.edit(folder .. "/" .. case[1], case[2], case[3])
      assert.is_true(number(folder, save, 40, y_of(case[4])) > 100)
    end)
  end

  it("is still joined to an actor that was missing for a while", function()
    harness.edit(folder .. "/actors/cast.xml", 'type="Hook"', 'type="Lost"')
    harness.troupe { folder, "--headless", "--load", save, "--ticks", 5, "--save", save }
    harness.edit(folder .. "/actors/cast.xml", 'type="Lost"', 'type="Hook"')
    assert.near(0, number(folder, save, 40, y_of("weld")), 1)
  end)
end)
