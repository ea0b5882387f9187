-- Building a level in the running game, with mouse and keys alone.
local harness = require "harness"
local screen = require "screen"

local ACTORS = [[
<Actors>
  <Actor type="Hero" tags="player"><Mover width="16" height="16"/></Actor>
  <Actor type="Slug" tags="slimy"><Slug/><Trigger width="16" height="12"/></Actor>
</Actors>
]]

local LEVEL = [[
<Level>
  <Key char="s" spawn="Slug" align="floor"/>
  <Tiles size="20">
    ............
    ............
    ............
    ............
    .........s..
    ############
  </Tiles>
  <Spawn type="Hero" name="hero" x="20" y="92"/>
  <Spawn type="Slug" name="ann" x="100" y="34"><Slug pace="3"/></Spawn>
</Level>
]]

local MAP = [[
<map orientation="orthogonal" width="4" height="2" tilewidth="20" tileheight="20">
 <tileset firstgid="1" name="t" tilewidth="20" tileheight="20" tilecount="3" columns="3">
  <image source="t.png" width="60" height="20"/>
 </tileset>
 <layer name="back" width="4" height="2"><data encoding="csv">0,0,0,0,0,0,0,0</data></layer>
 <layer name="front" width="4" height="2"><data encoding="csv">0,0,0,0,0,0,0,2147483650</data>
 </layer>
</map>
]]

local ROW = [[
<Level>
  <Spawn type="Slug" x="100" y="34"><Slug pace="3"/></Spawn>
  <Spawn type="Slug" x="140" y="34"/>
  <Tiles size="20">.</Tiles>
</Level>
]]

-- A road's tile is numbered by the sides that it leaves by: 1 up, 2 right, 4 down and 8 left.
local function road_map()
  local tiles = {}
  for id = 1, 15 do
    tiles[id] = ('<wangtile tileid="%d" wangid="%d,0,%d,0,%d,0,%d,0"/>')
      :format(id, id & 1, id >> 1 & 1, id >> 2 & 1, id >> 3)
  end
  return ([[
<map orientation="orthogonal" width="4" height="2" tilewidth="20" tileheight="20">
 <tileset firstgid="1" name="t" tilewidth="20" tileheight="20" tilecount="16" columns="16">
  <image source="roads.png" width="320" height="20"/>
  <wangsets><wangset name="Ways" type="edge"><wangcolor name="Road"/>%s</wangset></wangsets>
 </tileset>
 <layer name="ground" width="4" height="2"><data encoding="csv">0,0,0,0,0,0,0,0</data></layer>
</map>]]):format(table.concat(tiles))
end

local function open_stage(start)
  start = start or "levels/one.xml"
  local folder = harness.folder {
    ["game.xml"] = ('<Game id="yard" start="%s" width="320" height="180"/>'):format(start),
    ["actors/cast.xml"] = ACTORS,
    ["levels/one.xml"] = LEVEL,
    ["levels/map.tmx"] = MAP,
    ["levels/roads.tmx"] = road_map(),
    ["levels/row.xml"] = ROW,
    ["scripts/slug.lua"] = 'component "Slug" { props = { pace = 1 } }',
  }
  harness.exec { "convert", "-size", "60x20", "xc:green", folder .. "/levels/t.png" }
  harness.exec { "convert", "-size", "320x20", "xc:gray", folder .. "/levels/roads.png" }
  local window = screen.play { folder }
  window:key("F1")

  --- Where a point of the level is in the window, until the view is changed.
  function window:at(x, y) return self:locate("Stage", x / 320, y / 180) end

  function window:stroke(x, y, to_x, to_y)
    x, y = self:at(x, y)
    self:drag(x, y, self:at(to_x, to_y))
  end

  function window:saved(path)
    self:key("ctrl+s")
    return harness.read(folder .. "/" .. (path or start))
  end

  return window
end

local function rows_of(level)
  return (level:match("<Tiles.->%s*(.-)%s*</Tiles>"):gsub("%s+", " "))
end

local SLUGS = [[(function() local all = {} for i, slug in ipairs(world.with("Slug")) do ]]
  .. [[local x, y = slug:position() all[i] = ("%g,%g:%g"):format(x, y, slug:get("Slug").pace) ]]
  .. [[end table.sort(all) return table.concat(all, " ") end)()]]

describe("the stage", function()
  it("paints with each tool, grows the level, and undoes a stroke at once", function()
    local window <close> = open_stage()
    window:press("Tiles")
    window:stroke(50, 10, 50, 90)
    window:press("Box")
    window:press("Tile =")
    window:stroke(210, 30, 270, 50)
    window:press("Fill")
    window:press("Tile H")
    window:click(window:at(130, 10))
    window:press("Eraser")
    window:click(window:at(230, 110))
    window:press("Picker")
    window:click(window:at(210, 30))
    window:click(window:at(10, 10))
    assert.equal("=.#HHHHHHHHHHH ..#HHHHHHH==== ..#HHHHHHH==== ..#HHHHHHHHHHH ..#HHHHHHsHHHH "
      .. "###########.HH", rows_of(window:saved()))
    window:key("ctrl+z", "ctrl+z", "ctrl+z", "ctrl+z", "ctrl+z")
    assert.equal(LEVEL, window:saved())
  end)

  it("paints the chosen layer of a Tiled map from its tilesets", function()
    local window <close> = open_stage("levels/map.tmx")
    window:press("Tiles")
    window:press("back")
    window:press("Tile 3")
    window:stroke(10, 10, 70, 10)
    window:press("front")
    window:press("Picker")
    window:click(window:at(70, 30))
    window:click(window:at(10, 30))
    assert.matches(">3,3,3,3,0,0,0,0<.*>0,0,0,0,2147483650,0,0,2147483650<", window:saved())
  end)

  it("joins up a terrain with the fill, the eraser and the box", function()
    local window <close> = open_stage("levels/roads.tmx")
    window:press("Tiles")
    window:press("Terrain Road")
    window:press("Fill")
    window:click(window:at(10, 10))
    assert.matches(">7,15,15,13,4,12,12,10<", window:saved())
    window:press("Eraser")
    window:click(window:at(70, 10))
    assert.matches(">7,15,13,0,4,12,12,9<", window:saved())
    window:key("ctrl+z", "ctrl+z")
    window:press("Box")
    window:stroke(10, 30, 50, 30)
    assert.matches(">0,0,0,0,3,11,9,0<", window:saved())
  end)

  it("keeps the brush under the mouse while a map grows to the left", function()
    local window <close> = open_stage("levels/map.tmx")
    window:press("Tiles")
    window:xdotool("mousemove", window:at(100, 90))
    window:xdotool("mousedown", 3)
    window:settle()
    window:xdotool("mousemove", window:at(200, 90))
    window:xdotool("mouseup", 3)
    window:xdotool("mousemove", window:at(110, 10))
    window:xdotool("mousedown", 1)
    for _, x in ipairs { 90, 70, 72 } do
      window:settle()
      window:xdotool("mousemove", window:at(x, 10))
    end
    window:xdotool("mouseup", 1)
    assert.matches('^<map[^>]* width="6".*>%s*1,1,1,0,0,0,%s', window:saved())
  end)

  it("drags the same actor on when it passes over its like", function()
    local window <close> = open_stage("levels/row.xml")
    window:xdotool("mousemove", window:at(100, 34))
    window:xdotool("mousedown", 1)
    for x = 140, 180, 40 do
      window:settle()
      window:xdotool("mousemove", window:at(x, 34))
    end
    window:settle()
    window:xdotool("mouseup", 1)
    assert.equal((ROW:gsub("100", "180")), window:saved())
  end)

  it("lays a trail with a drag, and takes hold of one of the kind that it places", function()
    local window <close> = open_stage()
    window:press("Actors")
    window:press("Place Slug")
    window:stroke(141, 33, 185, 35)
    window:stroke(160, 34, 160, 64)
    assert.equal("100,34:3 140,34:1 160,64:1 180,34:1 190,94:1", window.game:ask(SLUGS))
    window:key("ctrl+a", "Delete")
    assert.equal("", window.game:ask(SLUGS))
    window:key("ctrl+z", "ctrl+z", "ctrl+z")
    assert.equal(LEVEL, window:saved())
  end)

  it("places, selects, moves, copies and deletes actors", function()
    local window <close> = open_stage()
    local game = window.game
    window:press("Actors")
    window:press("Search")
    window:type("slimy\r")
    window:click(window:at(141, 33))
    assert.equal("100,34:3 140,34:1 190,94:1", game:ask(SLUGS))

    window:press("Inspect")
    window:stroke(70, 5, 160, 50)
    window:stroke(100, 34, 121, 53)
    assert.equal("120,54:3 160,54:1 190,94:1", game:ask(SLUGS))
    window:key("ctrl+c")
    window:xdotool("mousemove", window:at(220, 14))
    window:key("ctrl+v")
    assert.equal("120,54:3 160,54:1 190,94:1 220,14:3 260,14:1", game:ask(SLUGS))
    window:key("Delete")
    assert.equal("120,54:3 160,54:1 190,94:1", game:ask(SLUGS))
    window:key("ctrl+z", "ctrl+z", "ctrl+z", "ctrl+z")
    assert.equal(LEVEL, window:saved())
  end)

  it("pans, zooms and goes to the selection without the game's camera, and plays from a point",
    function()
      local window <close> = open_stage()
      local game = window.game
      local function play_from_middle()
        window:press("Play here")
        window:press("Stage")
        local x, y = game:ask("world.find('hero'):position()"):match("(%S+)\t(%S+)")
        return tonumber(x), tonumber(y)
      end
      window:key("F3")
      window:xdotool("mousemove", window:at(200, 90))
      window:xdotool("mousedown", 3)
      window:settle()
      window:xdotool("mousemove", window:at(160, 90))
      window:xdotool("mouseup", 3)
      assert.equal("160.0\t90.0", game:ask("camera.position()"))
      assert.near(200, play_from_middle(), 1)

      window:xdotool("mousemove", window:at(60, 90))
      window:xdotool("click", 4)
      assert.near(60 + 100 / 1.25, play_from_middle(), 1)

      window:press("Search")
      window:type("ann\r")
      window:press("Go to")
      assert.near(100, play_from_middle(), 1)
      assert.equal("nil", game:ask("(edit.unsaved())"))
    end)

  it("starts a new level like this one, and goes back if that is undone", function()
    local window <close> = open_stage()
    window:press("Tiles")
    window:press("New level")
    window:type("cave\r")
    assert.equal("", window.game:ask(SLUGS))
    assert.matches('<Key char="s".*<Tiles size="20">.*<Spawn type="Hero"',
      window:saved("levels/cave.xml"))
    window:key("ctrl+z")
    assert.equal("100,34:3 190,94:1", window.game:ask(SLUGS))
  end)
end)
