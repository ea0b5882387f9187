local Bot = require "tests.sample.bot"

test("the game can be played from the title to the ending by input alone", function(t)
  t:start()
  local bot, visited = Bot.new(t), {}
  while world.level() ~= "levels/ending.xml" do
    local level = bot:finish_level()
    assert(level ~= "levels/game_over.xml", "the bot ran out of lives in " .. world.data.chapter)
    table.insert(visited, level)
    t:draw()
  end
  t:equal(visited, {
    "levels/cove.xml",
    "levels/grotto.tmx",
    "levels/vault.xml",
    "levels/ship.xml",
    "levels/flagship.xml",
    "levels/ending.xml",
  })
  t:equal(#t:events("phase"), 2, "the admiral changes phase twice")
  assert(world.data.score > 5000, "treasure was collected on the way")
  t:equal(bot:finish_level(), "levels/title.xml")
end)
