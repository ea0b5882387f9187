-- The files that released versions wrote still open, and settings are shared between copies.
local Game = require "saved_game"
local harness = require "harness"

describe("a save of the sample in format 1", function()
  local HERO = [[local hero = world.first "player"
    print(world.level(), hero:get("Health").current, world.data.score,
      ("%.2f"):format(hero:position()))]]

  -- As the version that wrote them printed.
  for name, expected in pairs {
    cove = "levels/cove.xml\t5\t700\t437.38\n",
    grotto = "levels/grotto.tmx\t5\t700\t440.20\n",
    ship = "levels/ship.xml\t5\t300\t140.26\n",
    vault = "levels/vault.xml\t4\tnil\t265.35\n",
    flagship = "levels/flagship.xml\t4\tnil\t361.06\n",
  } do
    it("opens whole in the " .. name .. ", and plays on as its copy in today's format", function()
      local old, new = ("tests/sample/fixtures/1-%s.save"):format(name), harness.temporary()
      local function run(...)
        local result = harness.troupe { ".", "--headless", "--load", ... }
        assert.same({ 0, "" }, { result.status, result.err })
        return result.out
      end
      assert.equal(expected, run(old, "--ticks", 0, "--eval", HERO, "--save", new))
      assert.equal(run(old, "--ticks", 120, "--hash"), run(new, "--ticks", 120, "--hash"))
    end)
  end
end)

describe("a save in format 1", function()
  it("keeps what the files cannot make through a save in today's format", function()
    local game, save = Game.copy(), harness.temporary()
    game:edit("actors/cast.xml", 'type="Hero"', 'type="Heroine"')
    game:try("--load", game.folder .. "/fixtures/1.save", "--ticks", 5, "--save", save)
    game:edit("actors/cast.xml", 'type="Heroine"', 'type="Hero"')
    assert.equal("7\n",
      game:run("--load", save, "--ticks", 0, "--eval", "world.find('hero'):get('Bag').size"))
  end)
end)

describe("a save in format 2", function()
  -- It is 1.save, loaded and saved again at once.
  it("opens whole", function()
    local game = Game.copy()
    assert.equal("130\t7\ttrue\t5.0\n", game:run("--load", game.folder .. "/fixtures/2.save",
      "--ticks", 30, "--eval", [[local data = world.data
        print(world.tick(), data.bag.size, data.bag == world.find("hero"):get("Bag"),
          data.vector:length())]]))
  end)
end)

describe("two running copies", function()
  it("keep each other's settings, field by field", function()
    local game = Game.copy()
    game:run("--ticks", 1, "--eval",
      "settings.set('old', 1) settings.set('keys', { a = 1, b = 1 })")
    local first <close> = game:start()
    local second <close> = game:start()
    first:ask "1"
    second:ask "1"
    first:ask "settings.set('old', nil), settings.set('keys', { a = 2, b = 1 })"
    first:ask "audio.set_volume('music', 0.5)"
    second:ask "settings.set('new', 2), settings.set('keys', { a = 1 })"
    second:ask "audio.set_volume('sound', 0.25)"
    assert.same({ "", "" }, { first:stop().err, second:stop().err })
    assert.equal("nil\t2\t2\tnil\t0.5\t0.25\n", game:run("--ticks", 0, "--eval", [[
      settings.get("old"), settings.get("new"), settings.get("keys").a, settings.get("keys").b,
      audio.volume("music"), audio.volume("sound")]]))
  end)
end)
