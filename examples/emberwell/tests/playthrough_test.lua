local player = require "tests.player"
local screen = require "std.ui.testing"

local function take(t, way)
  if player.use(t, way) then player.arrive(t) end
end

local function save_quit_and_continue(t)
  t:press("pause")
  local slain, monsters = world.data.slain, world.count("enemy")
  player.choose(t, "save", 2)
  t:press("pause")
  player.choose(t, "quit_to_title")
  t:equal(world.count("enemy"), 0)
  player.choose(t, "Continue")
  t:equal({ world.data.slain, world.count("enemy"), world.paused }, { slain, monsters, false })
end

local function shop(t)
  player.buy(t, "smith", "sunblade", "mail", "steel_sword", "jerkin")
  player.buy(t, "herbalist", "potion", "potion", "potion")
  take(t, world.find("well"))
end

local function fight_the_king(t, answer)
  local king = world.find("king")
  player.talk(t, answer)
  if not player.advance(t, king, function() return not king:alive() end) then return false end
  t:step()
  return player.use(t, world.first("goal"))
end

---With no gold but what is given and found. It shops before each floor, and after each defeat.
local function play_through(t, name)
  player.begin(t, name)
  local monsters, answer = {}, "Give it back."
  for _ = 1, 40 do
    local place = world.data.place
    if place == "Emberwell" then
      shop(t)
    elseif place == "The Hollow Throne" then
      if fight_the_king(t, answer) then break end
      answer = nil
    elseif monsters[place] then
      take(t, world.first("goal"))
    else
      monsters[place] = world.count("enemy")
      save_quit_and_continue(t)
      take(t, world.find("rope"))
    end
  end
  t:equal(monsters, { ["The Cellars"] = 110, ["The Crypt"] = 218, ["The Sunless Halls"] = 402 })
  player.talk(t)
  t:draw()
end

test("one player wins, in English", function(t)
  t:start()
  play_through(t, "Zoë")
  t:equal(screen.text("thanks"), "Emberwell is warm again, thanks to Zoë.")
  screen.click(t, "finish")
  t:step_until(function() return world.level() == "levels/title.xml" end)
end)

test("two players win, in Polish", function(t)
  t:start()
  player.choose(t, "options", "language", "Back")
  t:join(2)
  play_through(t, "Łucja")
  t:equal(world.count("player"), 2)
  t:equal(screen.text("thanks"), "W Emberwell znów jest ciepło. Dziękujemy, Łucja!")
end)
