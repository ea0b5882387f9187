-- The window on Wayland, under a compositor of the test's own that runs in an X server.
local harness = require "harness"
local screen = require "screen"

local GAME = {
  ["game.xml"] = '<Game id="a" width="160" height="90" background="#204080">'
    .. '<Global type="Dot"/></Game>',
  ["actors/dot.xml"] = '<Actor type="Dot"><Dot/></Actor>',
  ["scripts/dot.lua"] = [[
    component("Dot")({}).draw_ui = function()
      draw.color("#ff00ff")
      draw.rect(120.125, 60, 4, 4)
    end]],
}

local function start_compositor(display, scale)
  local folder = harness.folder()
  harness.exec { "chmod", 700, folder }
  local compositor = harness.spawn({ "weston", "--backend=x11-backend.so", "--use-pixman",
    "--shell=kiosk-shell.so", "--no-config", "--socket=own", "--scale=" .. scale,
    "--width=" .. 1280 // scale, "--height=" .. 720 // scale },
    { env = { DISPLAY = display.env.DISPLAY, XDG_RUNTIME_DIR = folder } })
  harness.wait_until(function() return harness.exists(folder .. "/own") end,
    function() return compositor:err() end)
  return compositor, folder
end

describe("on Wayland", function()
  for _, case in ipairs { { "software", 1 }, { "software", 2 }, { "opengl", 2 } } do
    local renderer, scale = case[1], case[2]
    it(("the game is seen and pointed at, by %s at scale %d"):format(renderer, scale), function()
      local display <close> = harness.display()
      local process, folder = start_compositor(display, scale)
      local _ <close> = process
      local game <close> = harness.start({ harness.folder(GAME) }, { env = {
        SDL_VIDEODRIVER = "wayland", XDG_RUNTIME_DIR = folder, WAYLAND_DISPLAY = "own",
        TROUPE_RENDERER = renderer,
        ASAN_OPTIONS = "detect_leaks=0", -- Mesa never frees its shader compiler
      } })
      local shot = harness.temporary(".png")
      local x, y
      harness.wait_until(function()
        harness.exec({ "import", "-silent", "-window", "root", shot }, { env = display.env })
        x, y = screen.picture(shot):find("ff00ff")
        return x
      end, function() return "the dot\n" .. game:err() end)
      if renderer == "opengl" then assert.equal(961, x) end -- between two points, so it is dense
      for step = 1, 2 do
        harness.exec({ "xdotool", "mousemove", x + step, y + step }, { env = display.env })
        game:ask("1")
      end
      game:wait_until("input.mouse()", "120\t60")
    end)
  end
end)
