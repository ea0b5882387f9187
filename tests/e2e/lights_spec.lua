-- Lights on a white floor, so that each pixel is the light that falls on it.
local harness = require "harness"
local ldtk = require "ldtk_files"
local level_files = require "level_files"
local screen = require "screen"

local WHITE = level_files.bmp(16, 16, function() return 0xffffff end)

-- A pillar at 160-176 across and 80-96 down, and a wall at 240-256 from top to bottom.
local ROOM = [[<Key char="#" collision="solid" frame="1"/><Tiles size="16" tileset="white">
  ...............#....
  ...............#....
  ...............#....
  ...............#....
  ...............#....
  ..........#....#....
  ...............#....
  ...............#....
  ...............#....
  ...............#....
  ...............#....
  ...............#....
</Tiles>]]

local function game(body, attributes, files)
  files = files or {}
  files["game.xml"] = [[<Game id="lights" width="320" height="180" gravity="0" background="#ffffff"
    start="levels/a.xml"/>]]
  files["assets/white.bmp"] = WHITE
  files["levels/a.xml"] = ("<Level %s>%s</Level>"):format(attributes or 'ambient="#000000"', body)
  return harness.folder(files)
end

local function actor(name, x, y, components)
  return ('<Actor type="%s" name="%s"><Position x="%s" y="%s"/>%s</Actor>')
    :format(name, name, x, y, components)
end

local function lamp(attributes, x, y)
  return actor("lamp", x or 120, y or 88, ('<Light radius="200" %s/>'):format(attributes or ""))
end

local function shot(folder, ...)
  local file = harness.temporary(".png")
  local result = harness.troupe { folder, "--headless", "--ticks", 2, "--screenshot", file, ... }
  assert.same({ 0, "" }, { result.status, result.err })
  return screen.picture(file), file
end

local function red(picture, x, y)
  return tonumber(picture:at(x, y):sub(1, 2), 16)
end

local function assert_dark(picture, x, y)
  assert.is_true(red(picture, x, y) < 16, picture:at(x, y))
end

local function assert_lit(picture, x, y)
  assert.is_true(red(picture, x, y) > 80, picture:at(x, y))
end

describe("a level's ambient light", function()
  it("colours all that no light reaches", function()
    assert.equal("204060", shot(game("", 'ambient="#204060"')):at(9, 9))
    assert.equal("204060", shot(game(lamp(), 'ambient="#204060"')):at(319, 0))
  end)

  it("is a property in Tiled and a field in LDtk, if that is a colour", function()
    local function ambient(path, text)
      local result = harness.troupe { game("", "", { [path] = text }), "--level", path,
        "--headless", "--ticks", 1, "--eval", "print(('%08x'):format(world.ambient))" }
      return result.out .. result.err
    end
    local function map(value)
      return level_files.tmx(('<properties><property name="ambient" value="%s"/></properties>')
        :format(value))
    end
    local function project(type, value)
      local fields = ldtk.fields { "Ambient", type, value }
      return ldtk.project { ldtk.level("A", {}, { fieldInstances = fields }) }
    end
    assert.equal("102030ff\n", ambient("levels/b.tmx", map "#ff102030"))
    assert.equal("ffffffff\n", ambient("levels/b.tmx", map "drips.ogg"))
    assert.equal("102030ff\n", ambient("levels/b.ldtk", project("Color", "#102030")))
    assert.equal("ffffffff\n", ambient("levels/b.ldtk", project("String", "drips")))
  end)

  it("can be set by a script, which a save keeps and the next level ends", function()
    local folder, save = game(""), harness.temporary()
    local dusk = "world.ambient = '#ff8000'"
    assert.equal("ff8000", shot(folder, "--eval", dusk, "--save", save):at(9, 9))
    assert.equal("ff8000", shot(folder, "--load", save):at(9, 9))
    local running <close> = harness.start { folder, "--headless", "--load", save }
    running:send("world.load_level('levels/a.xml')")
    running:wait_until("world.ambient", 255)
  end)
end)

describe("a Light", function()
  it("fades evenly to nothing at its radius, in its colour", function()
    local picture = shot(game(actor("lamp", 160, 90, '<Light radius="80" color="#ff0000"/>')))
    assert.is_true(red(picture, 160, 90) > 250)
    for x = 161, 240 do
      local step = red(picture, x - 1, 90) - red(picture, x, 90)
      assert.is_true(step >= 0 and step < 8)
    end
    assert.equal("000000", picture:at(241, 90))
    assert.equal(picture:at(200, 90), picture:at(160, 130))
    assert.equal("0000", picture:at(170, 90):sub(3))
  end)

  it("casts a soft shadow behind a tile, lights a wall's face, and does not pass it", function()
    local picture = shot(game(ROOM .. lamp 'intensity="2"'))
    assert_dark(picture, 200, 88)
    assert_lit(picture, 200, 40)
    local half_lit = 0
    for y = 50, 88 do
      if red(picture, 220, y) > 30 and red(picture, 220, y) < 120 then half_lit = half_lit + 1 end
    end
    assert.is_true(half_lit >= 4)
    assert.is_true(red(picture, 243, 40) > 30)
    for y = 0, 179 do assert.equal("000000", picture:at(260, y)) end
    assert_lit(shot(game(ROOM .. lamp 'shadows="false"')), 200, 88)
  end)

  it("follows the slant of a slope", function()
    local slope = '<Tiles size="64">\n....\n../.\n</Tiles>' -- from 128,128 up to 192,64
    local picture = shot(game(slope .. lamp('intensity="2"', 100, 100)))
    assert_lit(picture, 200, 30)
    assert_dark(picture, 220, 100)
  end)

  it("is stopped by solid Movers and bodies, but not by other Movers or its own", function()
    local function behind(components)
      return red(shot(game(lamp() .. actor("block", 160, 88, components))), 200, 88)
    end
    assert.is_true(behind '<Mover width="20" height="30" solid="true"/>' < 16)
    assert.is_true(behind '<Physics shape="circle" width="30" height="30"/>' < 16)
    assert.is_true(behind '<Mover width="20" height="30"/>' > 80)
    assert_lit(shot(game(actor("lamp", 120, 88, '<Physics/><Light radius="200"/>'))), 200, 88)
  end)

  it("shines out of the wall that it hangs on, on the nearer side", function()
    local picture = shot(game(ROOM .. lamp("", 243, 40)))
    assert_lit(picture, 200, 40)
    assert_dark(picture, 270, 40)
    local outer_wall = '<Tiles size="32">\n########\n........\n........\n</Tiles>'
    assert_lit(shot(game(outer_wall .. lamp("", 100, 8))), 100, 60)
  end)

  it("makes a cone that turns and is mirrored with its actor, as its offset is", function()
    local folder = game(lamp('spread="60" offset_x="20"', 160, 90))
    local picture = shot(folder)
    assert_lit(picture, 230, 90)
    assert_dark(picture, 170, 90)
    assert_dark(picture, 200, 40)
    assert_lit(shot(folder, "--eval", "world.find('lamp'):set_facing(-1)"), 90, 90)
    assert_lit(shot(folder, "--eval", "world.find('lamp'):get('Position').angle = 90"), 160, 150)
  end)

  it("flickers with the world's clock, and is switched by events", function()
    local folder = game(lamp 'flicker="0.8"')
    assert.equal(0, shot(folder):difference((shot(folder))))
    assert.is_true(shot(folder):difference((shot(folder, "--ticks", 30))) > 0)
    assert_dark(shot(folder, "--eval", "world.find('lamp'):send('deactivate')"), 120, 88)
  end)

  it("is drawn at the edge of the world, and at any zoom", function()
    local folder = game(ROOM .. actor("lamp", 9, 9, '<Light radius="2048" offset_x="900"/>'))
    assert_lit(shot(folder, "--eval", "world.find('lamp'):set_position(1e9, 0) camera.cut(1e9, 0)"),
      300, 90)
    assert_lit(shot(folder, "--eval", "camera.set_zoom(64) camera.cut(900, 0)"), 160, 90)
    assert_lit(shot(folder, "--eval", "camera.set_zoom(0.05) camera.cut(900, 0)"), 160, 90)
  end)

  it("gives way to a game's own component of that name", function()
    local folder = game(actor("lamp", 9, 9, '<Light watts="40"/>'), "",
      { ["scripts/light.lua"] = 'component "Light" { props = { watts = 0 } }' })
    assert.equal("ffffff",
      shot(folder, "--eval", "assert(world.find('lamp'):get('Light').watts == 40)"):at(9, 9))
  end)
end)

describe("the dark", function()
  it("spares what glows, what has a z of 1000 and the interface", function()
    local function square(name, x, more)
      return actor(name, x, 20, ('<Render image="white" %s/>'):format(more))
    end
    local picture = shot(game(square("ember", 20, 'glow="1" tint="#ff8000"')
      .. square("cover", 30, 'z="1"') .. square("half", 60, 'glow="0.5"')
      .. square("sign", 100, 'z="1000"') .. actor("hud", 0, 0, "<Corner/>"), nil,
      { ["scripts/corner.lua"] = [[local Corner = component "Corner" {}
        function Corner:draw_ui() draw.rect(300, 0, 20, 20) end]] }))
    assert.same({ "ff8000", "000000", "808080", "ffffff", "ffffff" },
      { picture:at(15, 20), picture:at(25, 20), picture:at(60, 20), picture:at(100, 20),
        picture:at(310, 10) })
  end)

  it("shows no glow through a layer in front", function()
    local gem = actor("gem", 240, 20, '<Render image="white" glow="1" z="-9"/>')
    local picture = shot(game(ROOM .. gem))
    assert.same({ "ffffff", "000000" }, { picture:at(236, 20), picture:at(244, 20) })
  end)

  it("is lifted while the inspector is open, unless its button says otherwise", function()
    local window <close> = screen.play({ game("") }, { TROUPE_RENDERER = "software" })
    local function wait_for(color)
      window:wait_to_see(color, function(picture) return picture:at(300, 350) == color end)
    end
    wait_for "000000"
    window:key "F1"
    wait_for "999999"
    window:press "Dark"
    wait_for "000000"
  end)
end)

describe("lights in a window", function()
  local SCENE = ROOM .. lamp 'color="#ffc070" intensity="2"'
    .. actor("block", 80, 50, '<Mover width="20" height="20" solid="true"/>')
    .. actor("gem", 280, 90, '<Render image="white" tint="#40ffff" glow="1"/><Light spread="90"/>')
  local CHANGES = {
    "physics.set_tile(168, 88, 'empty')",
    "world.find('block'):set_position(150, 120)",
    "world.find('lamp'):set_position(60, 140)",
  }

  for _, renderer in ipairs { "software", "opengl" } do
    it("follow each change and look as in a screenshot, through " .. renderer, function()
      local folder = game(SCENE, 'ambient="#202840"')
      -- Mesa never frees its shader compiler.
      local env = { TROUPE_RENDERER = renderer, ASAN_OPTIONS = "detect_leaks=0" }
      local window <close> = screen.play({ folder }, env)
      window:resize(320, 180)
      for count, change in ipairs(CHANGES) do
        local expected = shot(folder, "--eval", table.concat(CHANGES, " ", 1, count))
        window.game:send(change)
        window:wait_to_see(change, function(picture) return picture:difference(expected) <= 4 end)
      end
    end)
  end

  it("leave the hash as it is without one", function()
    local folder = game(SCENE)
    local display <close> = harness.display()
    display.env.TROUPE_RENDERER = "software"
    local shown = harness.troupe({ folder, "--ticks", 20, "--seed", 1, "--hash" },
      { env = display.env })
    local unseen = harness.troupe { folder, "--ticks", 20, "--seed", 1, "--hash", "--headless" }
    assert.matches("%x+", shown.out)
    assert.equal(unseen.out, shown.out)
  end)
end)
