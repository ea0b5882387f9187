local harness = require "harness"
local screen = require "screen"

local function game_that_reports_input()
  return harness.folder {
    ["game.xml"] = '<Game id="keys" width="320" height="180"><Global type="Ear"/></Game>',
    ["actors/ear.xml"] = '<Actor type="Ear"><Ear/></Actor>',
    ["scripts/ear.lua"] = [[
      component("Ear")({}).update = function()
        for _, action in ipairs(input.actions()) do
          if input.pressed(action) then print(action, input.control(), input.mouse()) end
        end
      end]],
  }
end

local function game_that_counts_input()
  return harness.folder {
    ["game.xml"] = '<Game id="keys" width="320" height="180"><Global type="Tally"/>'
      .. '<Action name="zoom" keys="WheelUp"/></Game>',
    ["actors/tally.xml"] = '<Actor type="Tally"><Tally/></Actor>',
    ["scripts/tally.lua"] = [[
      local function count(what) world.data[what] = (world.data[what] or 0) + 1 end
      component("Tally")({}).update = function()
        for _, action in ipairs(input.actions()) do
          if input.pressed(action) then count("+" .. action) end
          if input.released(action) then count("-" .. action) end
        end
        if input.control() then count(input.label(input.control())) end
        if input.focus_lost() then count("away") end
      end]],
  }
end

local TALLY = "(function() local all = {} for what, n in pairs(world.data) do "
  .. "all[#all + 1] = what .. '=' .. n end table.sort(all) return table.concat(all, ' ') end)()"

-- With no window manager, and no console line, which would end a recording.
local function start_on(display, arguments)
  local game = harness.start(arguments, { env = display.env })
  local function xdotool(...) return harness.exec({ "xdotool", ... }, { env = display.env }).out end
  local id = xdotool("search", "--sync", "--onlyvisible", "--class", "troupe"):match("%d+")
  xdotool("mousemove", 640, 360, "windowfocus", "--sync", id)
  return game, xdotool
end

describe("input", function()
  it("loses no press of an input file, in one tick or in the next", function()
    local file = harness.temporary()
    harness.write(file, "10 +jump -jump\n11 +jump -jump +jump -jump\n20 +left\n30 -left +left\n")
    local result = harness.troupe { "run", game_that_counts_input(), "--headless", "--ticks", 40,
      "--input", file, "--eval", TALLY }
    assert.matches("+jump=3 +left=2 -jump=3 -left=1", result.out, 1, true)
  end)

  it("loses no tap, notch or key of a burst, and replays them with the layout and focus", function()
    local folder, recording = game_that_counts_input(), harness.temporary()
    local expected = "+click=3 +jump=1 +up=1 +zoom=5 -click=3 -jump=1 -up=1 -zoom=5 "
      .. "Left click=3 Space=1 Wheel up=5 Z=1 away=1"
    harness.edit(folder .. "/scripts/tally.lua", 'count("away") end',
      ('count("away") end print(%s)'):format(TALLY))
    local display <close> = harness.display()
    harness.exec({ "setxkbmap", "fr" }, { env = display.env })
    local process, xdotool = start_on(display, { folder, "--record", recording })
    local game <close> = process
    game:wait_for("\n")
    xdotool("key", "--delay", 0, "space", "z")
    xdotool("click", "--delay", 0, "--repeat", 3, 1)
    xdotool("click", "--delay", 0, "--repeat", 5, 4)
    xdotool("windowfocus", xdotool("search", "--maxdepth", 0, "--name", ""):match("%d+"))
    game:wait_for(expected)
    game:stop()
    local replay = harness.troupe { "run", folder, "--headless", "--replay", recording }
    assert.equal(0, replay.status, replay.err)
    assert.matches(expected, replay.out, 1, true)
  end)

  it("labels keys by the layout, also when it changes", function()
    local window <close> = screen.play { game_that_counts_input() }
    local labels = "input.label('key:W') .. input.label('key:Z') .. input.label('key:;')"
    for _, case in ipairs { { "fr", "ZWM" }, { "de", "WYö" }, { "ru", "WZ;" } } do
      harness.exec({ "setxkbmap", case[1] }, { env = window.env })
      window:key("Shift_L")
      window.game:wait_until(labels, case[2])
    end
  end)

  it("turns keys and clicks into actions, however short the tap", function()
    local window <close> = screen.play { game_that_reports_input() }
    window:xdotool("key", "--delay", 0, "space")
    window.game:wait_for("jump\tkey:Space")
    window:click(402, 202)
    window.game:wait_for("click\tkey:MouseLeft\t100\t50")
    window:xdotool("keydown", "Left")
    window.game:wait_until("input.axis('left', 'right')", "-1.0")
    window:xdotool("keyup", "Left")
    window.game:wait_until("input.down('left')", false)
  end)

  it("keeps bindings, volumes and full screen for the next run", function()
    local game, data = game_that_reports_input(), harness.temporary()
    do
      local window <close> = screen.play({ game }, { XDG_DATA_HOME = data })
      window.game:ask("input.rebind('jump', 'key:Q'), audio.set_volume('music', 0.25)")
    end
    local window <close> = screen.play({ game }, { XDG_DATA_HOME = data })
    window:key("space")
    window.game:wait_until("world.tick() > " .. window.game:ask("world.tick()"), true)
    window:key("q")
    window.game:wait_for("jump\tkey:Q")
    assert.not_matches("Space", window.game:out())
    assert.equal("0.25\tfalse", window.game:ask("audio.volume('music'), window.fullscreen()"))
  end)

  it("reports an unknown key or button in game.xml", function()
    local game = harness.folder {
      ["game.xml"] = '<Game id="a">\n<Action name="dash" keys="Spcae Z" buttons="strat"/></Game>',
    }
    local result = harness.troupe { "check", game }
    assert.equal(1, result.status)
    assert.matches("game.xml:2: error: action 'dash': there is no key 'Spcae'", result.err, 1, true)
    assert.matches("no gamepad button 'strat' (did you mean 'start'?)", result.err, 1, true)
  end)
end)
