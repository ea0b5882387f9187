-- What a hook can do with `draw`, through each back end.
local harness = require "harness"
local screen = require "screen"

local BACKGROUND, RED, GREEN, BLUE, WHITE = "203040", "ff0000", "00ff00", "0000ff", "ffffff"

local function game_with(files)
  local folder = harness.folder(files)
  harness.exec { "cp", "-rn", "tests/games/media/.", folder }
  return folder
end

local function colors(picture, ...)
  local found = {}
  for i = 1, select("#", ...), 2 do
    found[#found + 1] = picture:at(select(i, ...), (select(i + 1, ...)))
  end
  return found
end

for _, renderer in ipairs { "software", "opengl" } do
  local env = { TROUPE_RENDERER = renderer, SDL_VIDEODRIVER = "offscreen",
    SDL_AUDIODRIVER = "dummy" }

  local function run(files, lua, ticks)
    local path = harness.temporary(".png")
    local arguments = { game_with(files), "--ticks", ticks or 1, "--eval", lua,
      "--screenshot", path }
    if renderer == "software" then table.insert(arguments, "--headless") end
    local result = harness.troupe(arguments, { env = env })
    return screen.picture(path), result
  end

  local function paint(body, files)
    files = files or {}
    files["scripts/art.lua"] = ("component('Art')({}).draw_ui = function()\n%s\nend"):format(body)
    local picture, result = run(files, "world.spawn('Flag', -99, 0):add('Art')")
    assert.equal(0, result.status, result.err)
    return picture
  end

  describe("through " .. renderer, function()
    it("blend modes apply to a hook, a Render and a layer", function()
      local picture = paint [[
        draw.color("#804020")
        for i, mode in ipairs { "add", "multiply", "screen", "difference", "darken" } do
          draw.blend(mode)
          draw.rect(i, 0, 1, 1)
        end]]
      assert.same({ "a07060", "100c08", "906458", "601020", "203020" },
        colors(picture, 1, 0, 2, 0, 3, 0, 4, 0, 5, 0))
      picture = run({ ["levels/a.tmx"] = [[
        <map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
          <imagelayer name="a" mode="multiply"><image source="../assets/flag@8x8.png"/></imagelayer>
        </map>]], ["game.xml"] = '<Game start="levels/a.tmx" background="#203040"/>' },
        "world.spawn('Flag', 30, 10, { Render = { blend = 'add' } }) world.spawn('Flag', 50, 10)")
      assert.same({ "200000", "ff3040", RED }, colors(picture, 1, 1, 27, 7, 47, 7))
    end)

    it("transforms and clips nest, and a pop ends them", function()
      local picture = paint [[
        draw.push()
        draw.translate(40, 40) draw.rotate(90) draw.scale(2)
        draw.image("flag", 0, 0)
        draw.color("#ffff00") draw.clip(10, -5, 5, 10)
        draw.push() draw.clip(0, 0, 99, 99) draw.rect(-99, -99, 999, 999) draw.pop()
        draw.pop()
        draw.rect(0, 0, 2, 2)]]
      assert.same({ BLUE, RED, GREEN, WHITE }, colors(picture, 32, 32, 47, 32, 47, 47, 1, 1))
      assert.same({ 30, 60 }, { picture:find("ffff00") })
      assert.same({ "ffff00", BACKGROUND, BACKGROUND }, colors(picture, 39, 69, 40, 69, 39, 70))
    end)

    it("a region is an image of its own, and a nine-slice keeps its corners", function()
      local picture = paint [[
        draw.image("flag", 10, 10, { region = { 4, 0, 4, 4 }, scale = 2 })
        draw.nine_slice("flag", 20, 20, 100, 50, { border = { 4, 4, 1, 1 } })]]
      assert.same({ 6, 6 }, { picture:find(GREEN) })
      assert.same({ GREEN, BACKGROUND }, colors(picture, 13, 13, 14, 13))
      assert.same({ RED, GREEN, GREEN, BLUE, BACKGROUND },
        colors(picture, 23, 23, 24, 23, 119, 20, 23, 69, 24, 24))
    end)

    it("a canvas is an image, which is cleared, kept or left as it is", function()
      local picture = paint [[
        local function dot(x) return function() draw.rect(x, 0, 1, 1) end end
        draw.translate(0, 10) draw.color("#ff0000")
        for x = 0, 1 do
          draw.canvas("cleared", 2, 1, dot(x))
          draw.canvas("kept", 2, 1, dot(x), { keep = true })
          draw.canvas("versioned", 2, 1, dot(x), { version = { "a", 1 } })
        end
        assert(not pcall(draw.canvas, "c", 1, 1, function() draw.image("c", 0, 0) end))
        assert(not pcall(draw.canvas, "c", 1, 1, draw.pop))
        assert(draw.image_size("kept") == 2)
        for y, name in ipairs { "cleared", "kept", "versioned" } do
          draw.image(name, 0, y, { anchor_x = 0, anchor_y = 0 })
        end]]
      assert.same({ BACKGROUND, RED, RED, RED, RED, BACKGROUND },
        colors(picture, 0, 11, 1, 11, 0, 12, 1, 12, 0, 13, 1, 13))
    end)

    it("a smooth game mixes the texels of what is stretched", function()
      local picture = paint('draw.image("flag", 0, 0, { scale = 8, anchor_x = 0, anchor_y = 0 })',
        { ["game.xml"] = '<Game filter="smooth" background="#203040"/>' })
      assert.same({ RED, GREEN }, colors(picture, 0, 0, 63, 0))
      assert.near(0x8f, tonumber(picture:at(31, 0):sub(1, 2), 16), 2)
    end)

    it("a smooth game shrinks an image to the mean of its texels", function()
      local picture = paint('draw.image("flag", 0.5, 0.5, { scale = 1 / 8 })',
        { ["game.xml"] = '<Game filter="smooth" background="#000000"/>' })
      assert.equal("404040", picture:at(0, 0))
    end)
  end)
end

describe("t:screenshot", function()
  it("writes a frame into the game's folder, and nowhere else", function()
    local game = game_with { ["tests/shot_test.lua"] = [[
      test("takes a shot", function(t)
        world.spawn("Flag", 10, 10)
        t:screenshot("shots/flag.png")
        t:raises("inside", function() t:screenshot("../flag.png") end)
        t:raises("png", function() t:screenshot("game.xml") end)
      end)]] }
    local result = harness.troupe { "test", game, "--filter", "shot" }
    assert.equal(0, result.status, result.out .. result.err)
    assert.equal(RED, screen.picture(game .. "/shots/flag.png"):at(7, 7))
  end)
end)
