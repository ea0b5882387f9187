-- The console in the window, on real keyboard layouts. Numbers are X11's codes for keys' places.
local harness = require "harness"
local screen = require "screen"

local BELOW_ESCAPE, PLACE_OF_A, PLACE_OF_Q = 49, 38, 24

local function open_console(layout)
  local window = screen.play { harness.folder { ["game.xml"] = '<Game id="a"/>' } }
  harness.exec({ "setxkbmap", layout }, { env = window.env })
  window:key("Shift_L")
  window:key(BELOW_ESCAPE)
  return window
end

local function enter(window, answer)
  window:key("Return")
  window.game:wait_until("world.data.x", answer)
end

describe("the console", function()
  it("takes ~= on a US keyboard, and closes at a backquote", function()
    local window <close> = open_console("us")
    window:type("world.data.x = 1 ~= 2")
    enter(window, true)
    window:key(BELOW_ESCAPE)
    window:xdotool("keydown", "space")
    window.game:wait_until("input.down('jump')", true)
  end)

  it("takes 0 on a Hungarian keyboard", function()
    local window <close> = open_console("hu")
    window:type("world.data.x = 1")
    window:key(BELOW_ESCAPE)
    enter(window, 10)
  end)

  it("takes ^, a dead key, on a German keyboard", function()
    local window <close> = open_console("de")
    window:type("world.data.x = 2")
    window:key(BELOW_ESCAPE, "space", "3")
    enter(window, "8.0")
  end)

  for layout, key in pairs { fr = PLACE_OF_Q, ru = PLACE_OF_A } do
    it("selects all with Ctrl and the key marked A in the layout " .. layout, function()
      local window <close> = open_console(layout)
      window:key(PLACE_OF_Q, PLACE_OF_A, "ctrl+" .. key)
      harness.exec({ "setxkbmap", "us" }, { env = window.env })
      window:key("Shift_L")
      window:type("world.data.x = 7")
      enter(window, 7)
    end)
  end
end)
