-- Tile chunks and the actors in view are kept from one frame to the next. A game that is drawn in
-- every tick must end on the same picture as one that is drawn only then.
local harness = require "harness"
local screen = require "screen"

local SIDE = 150

-- Its tiles overlap their neighbours, and one of them animates.
local function tiled_map(attributes)
  local cells = {}
  for i = 1, SIDE * SIDE do cells[i] = i * i % 7 % 3 end
  return ([[<map %s width="%d" height="%d" tilewidth="6" tileheight="4">
    <tileset firstgid="1" name="a" tilewidth="8" tileheight="8" tilecount="2" columns="2">
      <image source="../assets/flag@8x8.png" width="16" height="8"/>
      <tile id="1"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="150"/>
      </animation></tile></tileset>
    <layer name="a" width="%d" height="%d"><data encoding="csv">%s</data></layer></map>]])
    :format(attributes, SIDE, SIDE, SIDE, SIDE, table.concat(cells, ","))
end

local LEVELS = {
  ["levels/plain.xml"] = ('<Level sort="y"><Tiles name="a" size="8">\n%s</Tiles></Level>')
    :format(((("#..#/."):rep(SIDE // 6) .. "\n") .. ("."):rep(SIDE) .. "\n"):rep(SIDE // 2)),
  ["levels/upwards.tmx"] = tiled_map 'orientation="orthogonal" renderorder="left-up"',
  ["levels/isometric.tmx"] = tiled_map 'orientation="isometric"',
  ["levels/staggered.tmx"] = tiled_map 'orientation="staggered" staggeraxis="x" staggerindex="odd"',
}

local TESTS = [[
local function disturb(actors)
  local actor = actors[math.random(#actors)]
  local render = actor:get("Render")
  local choice = math.random(9)
  if choice == 1 then
    actor:destroy()
    actors[#actors + 1] = world.spawn("Flag", math.random(600), math.random(400))
  elseif not render then return
  elseif choice == 2 then render.z = math.random(-2, 2)
  elseif choice == 3 then render.visible = not render.visible
  elseif choice == 4 then render.frame, render.scale_x = math.random(2), math.random(-3, 3)
  elseif choice == 5 then actor:get("Position").facing = math.random(2) * 2 - 3
  elseif choice == 6 then actor:get("Position").angle = math.random(4) * 45
  else actor:set_position(math.random(600), math.random(400))
  end
end

for _, level in ipairs { "plain.xml", "upwards.tmx", "isometric.tmx", "staggered.tmx" } do
  for _, draws in ipairs { true, false } do
    test(("kept %s %s"):format(level, draws), function(t)
      t:level("levels/" .. level)
      local actors = {}
      for i = 1, 1500 do actors[i] = world.spawn("Flag", math.random(600), math.random(400)) end
      for tick = 1, 60 do
        camera.set_zoom(tick < 20 and 2 or 1)
        camera.set_position(100 + 5 * tick, 250 - tick)
        for _ = 1, 40 do disturb(actors) end
        tiles.set("a", math.random(30, 80), math.random(12, 60), 0)
        if level == "plain.xml" then
          physics.set_tile(math.random(250, 550), math.random(100, 280), "solid")
        end
        t:step()
        if draws then t:draw() end
      end
      t:screenshot(("%s-%s.png"):format(level, draws))
    end)
  end
end]]

describe("what is kept between frames", function()
  local game = harness.folder(LEVELS)
  harness.exec { "cp", "-rn", "tests/games/media/.", game }
  harness.write(game .. "/tests/kept_test.lua", TESTS)

  it("follows the camera, the tiles and the actors", function()
    local result = harness.troupe { "test", game, "--filter", "kept" }
    assert.equal(0, result.status, result.out .. result.err)
    for path in pairs(LEVELS) do
      local name = game .. path:match("/.*")
      local fresh = screen.picture(name .. "-false.png")
      assert.is_not_nil(fresh:find("ff0000"))
      assert.equal(0, screen.picture(name .. "-true.png"):difference(fresh), path)
    end
  end)

  it("overlaps its tiles as `troupe render` does", function()
    for _, name in ipairs { "upwards", "isometric", "staggered" } do
      local level = "levels/" .. name .. ".tmx"
      local whole, shot = harness.temporary(".png"), harness.temporary(".png")
      harness.troupe { "render", game .. "/" .. level, whole }
      harness.troupe { game, "--headless", "--level", level, "--ticks", 2, "--screenshot", shot,
        "--eval", "camera.cut(260, 190)" }
      local part = screen.picture(whole, "-background", "#203040", "-flatten",
        "-crop", "320x180+100+100")
      assert.equal(0, screen.picture(shot):difference(part), name)
    end
  end)
end)
