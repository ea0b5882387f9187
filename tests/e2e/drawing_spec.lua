local harness = require "harness"
local screen = require "screen"

local GAME = "tests/games/media"
local BACKGROUND, RED, GREEN, BLUE, YELLOW = "203040", "ff0000", "00ff00", "0000ff", "ffff00"

local function screenshot(lua, game)
  local path = harness.temporary(".png")
  local result = harness.troupe { game or GAME, "--headless", "--ticks", 1, "--eval", lua,
    "--screenshot", path }
  assert.equal(0, result.status, result.err)
  return screen.picture(path), result, path
end

local function copy_of_game()
  local folder = harness.folder()
  harness.exec { "cp", "-r", GAME .. "/.", folder }
  return folder
end

-- The four quarters of an 8x8 picture round this point.
local function quarters(picture, x, y)
  return { picture:at(x - 4, y - 4), picture:at(x + 3, y - 4), picture:at(x - 4, y + 3),
    picture:at(x + 3, y + 3) }
end

describe("Render", function()
  it("centres, mirrors, turns, tints, fades and flashes its image", function()
    local picture = screenshot [[
      world.spawn("Flag", 10, 10)
      world.spawn("Flag", 30, 10, { Position = { facing = -1 }, Render = { offset_x = 5 } })
      world.spawn("Flag", 50, 10, { Position = { angle = 90 } })
      world.spawn("Flag", 70, 10, { Render = { tint = "#800000", alpha = 0.5 } })
      world.spawn("Flag", 90, 10, { Render = { flash = 1 } })
      world.spawn("Flag", 110, 10, { Render = { frame = 2, scale_x = 2 } })
      world.spawn("Flag", 130, 10, { Render = { visible = false } })]]
    assert.same({ RED, GREEN, BLUE, BACKGROUND }, quarters(picture, 10, 10))
    assert.same({ GREEN, RED, BACKGROUND, BLUE }, quarters(picture, 25, 10))
    assert.same({ BLUE, RED, BACKGROUND, GREEN }, quarters(picture, 50, 10))
    assert.equal("501820", picture:at(68, 8))
    assert.same({ "ffffff", "ffffff", "ffffff", BACKGROUND }, quarters(picture, 90, 10))
    assert.same({ 102, 6 }, { picture:find(YELLOW) })
    assert.equal(BACKGROUND, picture:at(128, 8))
  end)

  it("draws by z, then the later actor on top", function()
    local picture = screenshot [[
      world.spawn("Flag", 10, 10, { Render = { z = 1 } })
      world.spawn("Flag", 10, 10, { Render = { frame = 2 } })
      world.spawn("Flag", 30, 10)
      world.spawn("Flag", 30, 10, { Render = { frame = 2 } })]]
    assert.same({ RED, GREEN, BLUE, YELLOW }, quarters(picture, 10, 10))
    assert.same({ YELLOW, YELLOW, YELLOW, YELLOW }, quarters(picture, 30, 10))
  end)

  it("draws the lower actor on top in a level sorted by y", function()
    local game = copy_of_game()
    harness.write(game .. "/levels/a.xml", [[<Level sort="y"><Spawn type="Flag" x="10" y="11"/>
      <Spawn type="Flag" x="10" y="10"><Render frame="2"/></Spawn></Level>]])
    local picture = screenshot("world.load_level('levels/a.xml')", game)
    assert.equal(RED, picture:at(7, 8))
  end)

  it("repeats a backdrop, which moves at its own rate", function()
    local picture = screenshot [[
      world.spawn("Flag", 4, 20, { Render = { repeat_x = true, parallax_x = 0.5, parallax_y = 0 } })
      camera.cut(160 + 8004, 9000)]]
    assert.same({ RED, GREEN, BLUE, BACKGROUND }, quarters(picture, 2 + 8 * 30, 20))
  end)

  it("reads an image however it was saved", function()
    local game = copy_of_game()
    local savings = {
      { "-define", "png:color-type=0", "0.png" }, -- grey, with one shade clear
      { "-define", "png:color-type=4", "-depth", 16, "1.png" },
      { "-define", "png:format=png8", "2.png" },
      { "-define", "png:color-type=2", "-interlace", "PNG", "3.png" },
      { "4.GIF" },
      { "-define", "bmp:format=bmp4", "-type", "TrueColorAlpha", "5.bmp" },
    }
    for _, saving in ipairs(savings) do
      harness.exec({ "convert", "-size", "8x8", "xc:none", "+antialias", "-fill", "#777", "-draw",
        "rectangle 0,0 7,3", table.unpack(saving) }, { cwd = game .. "/assets" })
    end
    local picture = screenshot([[for i = 0, 5 do
      world.spawn("Flag", 10 + 10 * i, 10, { Render = { image = tostring(i) } }) end]], game)
    for i = 0, #savings - 1 do
      assert.same({ "777777", "777777", BACKGROUND, BACKGROUND },
        quarters(picture, 10 + 10 * i, 10))
    end
  end)

  it("warns of a missing image, and draws a placeholder", function()
    local picture, result = screenshot [[
      world.spawn("Flag", 50, 50, { Render = { image = "falg" } })]]
    assert.matches("warning: .*falg", result.err)
    assert.same({ 34, 34 }, { picture:find("e040c0") })
  end)
end)

describe("a tile without a tileset", function()
  local TURF, ROCK_EDGE = "7fc46a", "323a50"

  local function top_of_tile(game_gravity, level_attributes)
    local game = harness.folder {
      ["game.xml"] = ('<Game start="levels/a.xml" gravity="%d"/>'):format(game_gravity),
      ["levels/a.xml"] = ('<Level %s><Tiles size="16">...\n.#.\n...</Tiles></Level>')
        :format(level_attributes),
    }
    return screenshot("", game):at(24, 16)
  end

  it("has turf on top only where there is gravity", function()
    assert.equal(TURF, top_of_tile(900, ""))
    assert.equal(TURF, top_of_tile(0, 'gravity="900"'))
    assert.equal(ROCK_EDGE, top_of_tile(0, ""))
    assert.equal(ROCK_EDGE, top_of_tile(900, 'gravity="0"'))
  end)
end)

describe("text", function()
  it("is drawn in a game's own font, inside the size that it measures", function()
    local game = copy_of_game()
    harness.write(game .. "/assets/sans.ttf",
      harness.read("/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf"))
    harness.write(game .. "/scripts/sign.lua", [[
      component("Sign")({}).draw_ui = function()
        draw.text("Hj", 100, 50, { font = "sans", size = 40 })
      end]])
    local picture, result = screenshot([[world.spawn("Flag", -99, 0):add("Sign")
      print(draw.measure("Hj", { font = "sans", size = 40 }))]], game)
    local width, height = result.out:match("(%S+)%s+(%S+)")
    local x, y = picture:find("ffffff")
    assert.near(47, tonumber(width), 3)
    assert.is_true(x > 100 and x < 100 + width and y > 50 and y < 50 + height / 2)
  end)

  it("keeps the old font through a broken edit, and then takes the mended one", function()
    local folder, fonts = copy_of_game(), "/usr/share/fonts/truetype/dejavu/"
    local path, width = folder .. "/assets/sans.ttf", "(draw.measure('iii', { font = 'sans' }))"
    harness.write(path, harness.read(fonts .. "DejaVuSans.ttf"))
    local game <close> = harness.start { folder, "--headless" }
    local narrow = game:ask(width)
    harness.write(path, "not a font")
    game:wait_for("assets/sans.ttf: error: cannot read the font")
    assert.equal(narrow, game:ask(width))
    harness.write(path, harness.read(fonts .. "DejaVuSansMono.ttf"))
    game:wait_until(width .. " > " .. narrow, true)
  end)
end)

describe("the window", function()
  local SCENE = [[world.spawn("Gallery", 0, 0)
    world.spawn("Flag", 250, 10, { Render = { flash = 0.5, tint = "#80ffff", scale_x = -2 } })]]

  for _, renderer in ipairs { "software", "opengl" } do
    it("shows the screenshot's pixels, crisp at any size, through " .. renderer, function()
      local _, _, path = screenshot(SCENE)
      local env = { TROUPE_RENDERER = renderer }
      local window <close> = screen.play({ GAME }, env)
      window.game:send((SCENE:gsub("\n", " ")))
      window:settle()
      assert.is_true(window:picture():difference(screen.picture(path, "-scale", "400%")) <= 2)

      window:resize(800, 600) -- two and a half times the size, between black bars
      local picture = window:picture()
      assert.same({ "000000", BACKGROUND }, { picture:at(0, 74), picture:at(0, 75) })
      assert.same({ BACKGROUND, "ff8040" }, { picture:at(8, 100), picture:at(11, 100) })
    end)
  end

  it("shows an edited image, and keeps the old one while the file is broken", function()
    local game = copy_of_game()
    local window <close> = screen.play { game }
    window.game:send("world.spawn('Flag', 50, 150, { Render = { image = 'dot' } })")
    window:wait_to_see("the dot", function(picture) return picture:at(200, 600) == "ff00ff" end)
    local path = game .. "/assets/dot.png"
    harness.write(path, harness.read(path):sub(1, 50))
    window.game:wait_for("assets/dot.png: error")
    assert.is_not_nil(window:picture():find("ff00ff"))
    harness.exec { "convert", "-size", "9x9", "xc:#00ffff", path }
    window:wait_to_see("the new dot", function(picture) return picture:at(186, 586) == "00ffff" end)
  end)

  it("keeps what F11 chose for the next run", function()
    local env = { XDG_DATA_HOME = harness.folder() }
    local window <close> = screen.play({ GAME }, env)
    window:key("F11")
    window.game:wait_until("window.fullscreen()", true)
    window.game:stop()
    local arguments = { GAME, "--headless", "--ticks", 0, "--eval", "window.fullscreen()" }
    assert.equal("true\n", harness.troupe(arguments, { env = env }).out)
  end)

  it("explains that there is no display", function()
    local env = { DISPLAY = "", WAYLAND_DISPLAY = "" }
    local result = harness.troupe({ GAME, "--ticks", 1 }, { env = env })
    assert.equal(1, result.status)
    assert.matches("cannot open a window: .*%-%-headless", result.err)
  end)
end)
