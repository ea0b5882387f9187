-- Typing and several players, from files and from a real keyboard, through saves and recordings.
local harness = require "harness"

local function game()
  local folder = harness.folder()
  harness.exec { "cp", "-r", "tests/games/players/.", folder }
  harness.edit(folder .. "/game.xml", "</Game>", '<Global type="Field"/></Game>')
  return folder
end

local function file(text)
  local path = harness.temporary()
  harness.write(path, text)
  return path
end

local FIELD = 'world.with("Field")[1]:get("Field")'

describe("typing and players", function()
  local PLAY = [[
    2 type "Zoë #\"1\"x\b" mouse 12 34 # a comment
    3 +down player 2 +right
    40 player 3 +left
    50 leave 3
  ]]

  local function play(folder, ...)
    local result = harness.troupe { "run", folder, "--headless", "--hash", "--eval",
      ("%s.text, %s.repeats, world.count('player'), input.mouse()"):format(FIELD, FIELD), ... }
    assert.equal("", result.err)
    return result.out
  end

  it("come from an input file, and are replayed, and go on from a save", function()
    local folder, input = game(), file(PLAY)
    local recording, save = harness.temporary(), harness.temporary()
    local whole = play(folder, "--input", input, "--ticks", 70, "--record", recording)
    assert.matches('Zoë #\\?"1\\?""?%s+11%s+2%s+12%s+34', whole)
    assert.equal(whole, play(folder, "--replay", recording))
    play(folder, "--input", input, "--ticks", 44, "--save", save)
    assert.equal(whole, play(folder, "--input", input, "--ticks", 26, "--load", save))
  end)

  it("name each bad line of an input file", function()
    local input = file('1 player 4\n2 type Ann\n3 mouse 5\n4 type "Ann\n5 hop\n')
    local result = harness.troupe { "run", game(), "--headless", "--ticks", 1, "--input", input }
    for _, message in ipairs { ":1: error: expected a player of this game from 1 to 3",
      ":2: error: expected text in quotes", ":3: error: expected a y from 0 to 179",
      ":4: error: expected text in quotes", ":5: error: expected a tick, then" } do
      assert.matches(message, result.err, 1, true)
    end
  end)

  it("come from a keyboard, with repeats, and are replayed", function()
    local display <close> = harness.display()
    local folder, recording = game(), harness.temporary()
    harness.edit(folder .. "/scripts/field.lua", "self.confirmed = self.text end",
      'world.quit() end\n  print("[" .. self.text .. "]")')
    local running <close> = harness.start({ "run", folder, "--record", recording },
      { env = display.env })
    local function xdotool(...)
      return harness.exec({ "xdotool", ... }, { env = display.env }).out
    end
    local id = xdotool("search", "--sync", "--onlyvisible", "--class", "troupe"):match("%d+")
    xdotool("windowfocus", "--sync", id)
    running:wait_for("[]")
    xdotool("keydown", "a")
    running:wait_for("[aaa")
    xdotool("keyup", "a", "type", "Pip 1")
    xdotool("key", "Left", "x", "BackSpace", "Shift_R", "Return")
    harness.wait_until(function() return running:out():find("aPip 1<left>]\n[^x]*$") end)
    running:stop()
    local replayed = harness.troupe { "run", folder, "--headless", "--replay", recording }
    assert.equal(running:out(), replayed.out)
  end)
end)
