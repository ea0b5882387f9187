local dialogue = require "std.lib.dialogue"
local hands = require "tests.hands"
local screen = require "std.ui.testing"
local ui = require "std.lib.ui"

local say, choose, keys = dialogue.say, dialogue.choose, hands.keys

local Talker = component "Talker" {}
Talker.states = {
  initial = "quiet",
  quiet = {},
  talking = {
    run = function(self)
      self.result = self.script()
      return "quiet"
    end,
  },
}

local function talk(t, script)
  local talker = world.spawn("Extra"):add("Talker")
  talker.script = script
  talker:go("talking")
  t:step(2)
  return talker
end

test("a line is typed out, a press hurries it, and the next goes on", function(t)
  local talker = talk(t, function()
    say("A line that takes its time.", { speaker = "Mira", portrait = "std/claw/player" })
    return select(2, choose { "Yes", { text = "Rich", enabled = false }, "No" })
  end)
  t:step(10)
  t:draw()
  t:near(screen.find("words").reveal, 8, 1)
  t:equal({ screen.text("speaker"), world.paused }, { "Mira", true })
  keys(t, "Return")
  t:equal({ screen.find("words").reveal, screen.find("answers") }, { false, nil })
  keys(t, "Return")
  t:equal(screen.text("words"), "A line that takes its time.")
  keys(t, "Down Return Down Return")
  t:equal({ talker.result, world.paused, #world.with("DialogueBox") }, { "No", false, 0 })
end)

test("the world stands still from one line to the next", function(t)
  local walker = world.spawn("Walker")
  talk(t, function()
    for _ = 1, 9 do say("") end
  end)
  t:hold("right")
  keys(t, ("Return "):rep(8))
  t:equal({ walker:position(), #t:events("ui_opened") }, { 0, 1 })
end)

test("a question stays on show for its choices in slow motion too", function(t)
  local talker = talk(t, function()
    say("Well?")
    return choose { "A", "B" }
  end)
  world.time_scale = 0.2
  keys(t, "Return Return")
  t:step_until(function() return screen.find("answers") end)
  t:equal(screen.text("words"), "Well?")
  keys(t, "Return")
  t:step_until(function() return talker.result == 1 end)
end)

test("going back makes the choice that is named for it, and else nothing", function(t)
  local talker = talk(t, function()
    return choose({ "A", "B" }, { cancel = 2 }) + 10 * choose { "C", "D" }
  end)
  keys(t, "button:b button:b button:a")
  t:equal(talker.result, 12)
end)

test("two talkers take turns, and a line goes with its run", function(t)
  local first = talk(t, function() say("First") end)
  first.actor:add_tag("ui")
  talk(t, function() say("Second") end).actor:add_tag("ui")
  t:step(2)
  t:equal(screen.text("words"), "First")
  first:go("quiet")
  t:step(3)
  t:equal(screen.text("words"), "Second")
  world.with("Talker")[2]:destroy()
  t:step(4)
  t:equal({ screen.find("words"), world.paused }, { nil, false })
end)

test("the pause screen opens over a talk", function(t)
  local pause = world.spawn("PauseScreen"):get("Menu")
  local talker = talk(t, function() return choose { "A", "B" } end)
  t:press("pause")
  keys(t, "Down Up Return")
  t:equal({ pause.active, world.paused, talker.result }, { false, true, nil })
  keys(t, "Return")
  t:equal({ talker.result, world.paused }, { 1, false })
end)

test("show waits for an interface, and gives what closed it", function(t)
  local talker = talk(t, function() return ui.show("Form", { pauses = true }).name end)
  screen.click(t, "go")
  t:step(2)
  t:equal(talker.result, "go")
end)

test("mistakes are named", function(t)
  t:raises("only in a state's run", function() say("Hello") end)
  t:raises("something to choose", function() choose {} end)
end)

test("a long line comes in pages that fit the box, and its choices come with the last", function(t)
  local lines = { "one", "two", "three", "four", "five", "six", "seven" }
  local talker = talk(t, function()
    say("Short.")
    return choose({ "Yes", "No" }, { text = table.concat(lines, "\n") })
  end)
  local short = { screen.area("box") }
  keys(t, "Return Return")
  for page, start in ipairs { 0, #"one two three ", #"one two three four five six " } do
    t:equal(screen.find("words").page_start, start)
    keys(t, "Return")
    t:draw()
    t:equal({ screen.area("box") }, short)
    t:equal(screen.find("answers") ~= nil, page == 3)
    keys(t, "Return")
  end
  t:equal(talker.result, 1)
end)
