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

describe("input", function()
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
