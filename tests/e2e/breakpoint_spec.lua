local harness = require "harness"

local function game(settings)
  return harness.folder {
    ["game.xml"] = ('<Game id="mill" start="levels/mill.xml" %s/>'):format(settings or ""),
    ["levels/mill.xml"] = '<Level><Actor type="Mill"><Wheel/></Actor></Level>',
    ["scripts/wheel.lua"] = [[
      local Wheel = component "Wheel" {}
      function Wheel:update()
        for turn = 1, 2 do
          if world.tick() % 20 == 0 and turn == 2 then breakpoint() end
        end
      end]],
  }
end

describe("breakpoint()", function()
  it("prints the locals and goes on, without a window", function()
    local result = harness.troupe { game(), "--headless", "--ticks", 40 }
    local note = "scripts/wheel.lua:4: note: breakpoint\n  self = Wheel of Mill#1\n  turn = 2\n"
    assert.same({ status = 0, out = "", err = note:rep(2) }, result)
  end)

  it("does nothing in a game without developer tools", function()
    local result = harness.troupe { game 'developer_tools="false"', "--headless", "--ticks", 40 }
    assert.same({ status = 0, out = "", err = "" }, result)
  end)

  it("pauses a window at that very tick, until F3 #linux", function()
    local display <close> = harness.display()
    local running <close> = harness.start({ game() }, { env = display.env })
    running:wait_for("note: breakpoint")
    assert.equal("20", running:ask("world.tick()"))
    harness.exec({ "xdotool", "mousemove", 640, 600, "key", "F3" }, { env = display.env })
    running:wait_until("world.tick()", 40)
    assert.equal(0, running:stop().status)
  end)
end)
