-- <Animation from>: tags as clips and slices as areas, and what happens when the artist saves.
local art = require "art_files"
local files = require "level_files"
local harness = require "harness"

local FORWARD, REVERSE, PING_PONG, PING_PONG_REVERSE = 0, 1, 2, 3

--- 32 pixels square, in four frames of 3, 6, 3 and 3 ticks.
local function knight(sword, third_milliseconds)
  return art.aseprite { width = 32, height = 32,
    { milliseconds = 50, art.layer(), art.slice("body", { { 0, 12, 8, 8, 16 } }),
      art.slice("sword", sword or { { 2, 22, 14, 10, 4 }, { 3, 0, 0, 0, 0 } }),
      art.tags { { "idle", 0, 0 }, { "slash", 1, 3, FORWARD, 1 }, { "all", 0, 3 } } },
    { milliseconds = 100 }, { milliseconds = third_milliseconds or 50 }, { milliseconds = 50 } }
end

local ACTORS = [[<Actors>
  <Actor type="Knight"><Render image="knight"/><Trigger/>
    <Animation from="knight">
      <Clip name="slash" on="attack"><Frame index="2" event="swing"/></Clip>
    </Animation>
  </Actor>
  <Actor type="Post"><Mover width="2" height="2" gravity_scale="0"/></Actor>
</Actors>]]

local HELPERS = [[
  local function steps(t, actor, ticks)
    local seen = ""
    for _ = 1, ticks do
      seen = seen .. actor:get("Animation").frame
      t:step()
    end
    return seen
  end
  local function touches(t, knight, area, ticks)
    local seen = ""
    for _ = 1, ticks do
      t:step()
      seen = seen .. #knight:get("Trigger"):overlapping(area)
    end
    return seen
  end
]]

local function game(more)
  local all = { ["game.xml"] = '<Game id="art"/>', ["assets/knight.aseprite"] = knight(),
    ["actors/all.xml"] = ACTORS }
  for path, bytes in pairs(more or {}) do all[path] = bytes end
  return all
end

local function assert_passes(body, more)
  local folder = harness.folder(game(more))
  harness.write(folder .. "/tests/a_test.lua",
    HELPERS .. 'test("it", function(t)\n' .. body .. "\nend)")
  local result = harness.troupe { "test", folder }
  assert.same({ 0, "" }, { result.status, result.err }, result.out)
end

describe("a bare Animation", function()
  it("plays its Render's frames for as long as the file says", function()
    assert_passes([[
      local statue = world.spawn("Statue")
      t:equal(steps(t, statue, 19), "1112222223334441112")]], {
      ["actors/statue.xml"] = '<Actor type="Statue"><Render image="knight"/><Animation/></Actor>',
    })
  end)
end)

describe("tags", function()
  it("play with each frame's duration, and a Clip of the same name adds to one", function()
    assert_passes [[
      local knight = world.spawn("Knight")
      local animation = knight:get("Animation")
      t:equal(animation.clip, "idle")
      animation:play("all")
      t:equal(steps(t, knight, 19), "1112222223334441112")
      knight:send("attack")
      t:step_until(function() return #t:events("clip_ended") > 0 end)
      t:equal({ #t:events("swing"), animation.clip }, { 1, "all" })]]
  end)

  it("have directions and repeats", function()
    local frames = { { art.layer(), art.tags {
      { "back", 0, 2, REVERSE, 2 }, { "swing", 0, 2, PING_PONG }, { "thrice", 0, 2, PING_PONG, 3 },
      { "once", 0, 2, PING_PONG_REVERSE, 1 }, { "still", 1, 1, PING_PONG } } }, {}, {}, width = 3 }
    for i = 1, 3 do
      table.insert(frames[i], art.cel(0, { x = i - 1, pixels = art.pixels(0xffffffff) }))
    end
    local pixel = files.screenshot({
      ["assets/s.ase"] = art.aseprite(frames),
        ["levels/a.xml"] = "<Level><Actor><Show/></Actor></Level>",
      ["scripts/show.lua"] = [[component("Show") {}.draw_ui = function()
        for row, tag in ipairs { "back", "swing", "thrice", "once", "still" } do
          for i = 1, select(3, draw.image_size("s#" .. tag)) do
            draw.image("s#" .. tag, 3 * (i - 1), row, { frame = i, anchor_x = 0, anchor_y = 0 })
          end
        end
      end]] }, "levels/a.xml", "return")
    local rows = {}
    for y = 1, 5 do
      rows[y] = ""
      for x = 0, 30 do rows[y] = rows[y] .. (pixel(x, y) == "ffffffff" and x % 3 + 1 or "") end
    end
    assert.same({ "321321", "1232", "1232123", "321", "2" }, rows)
  end)

  it("give way to a clip's fps, and that to a Frame's seconds", function()
    assert_passes([[t:equal(steps(t, world.spawn("Slow"), 13), "1122222334411")]], {
      ["actors/slow.xml"] = [[<Actor type="Slow"><Render image="knight"/>
        <Animation from="knight" start="all">
        <Clip name="all" fps="30"><Frame index="2" seconds="0.0833333"/></Clip>
        </Animation></Actor>]] })
  end)

  it("come from an exported atlas too, with its slices", function()
    local frames = {}
    for i = 1, 4 do frames[i] = { "k " .. i, 0, 0, 32, 32, '"duration": ' .. 50 * i } end
    assert_passes([[
      local knight = world.spawn("Knight", 100, 100)
      world.spawn("Post", 113, 100)
      knight:get("Animation"):play("slash")
      t:equal(touches(t, knight, "sword", 14), "00000000111111")
      t:step_until(function() return knight:get("Animation").clip == "idle" end)]], {
      ["assets/knight.bmp"] = files.bmp(32, 32, function() return 0 end),
      ["assets/knight.json"] = art.atlas("knight.bmp", frames, [=["frameTags": [
        { "name": "idle", "from": 0, "to": 0, "direction": "forward" },
        { "name": "slash", "from": 1, "to": 2, "direction": "reverse", "repeat": "1" }],
        "slices": [{ "name": "sword", "keys": [
          { "frame": 1, "bounds": { "x": 22, "y": 14, "w": 10, "h": 4 } },
          { "frame": 2, "bounds": { "x": 0, "y": 0, "w": 0, "h": 0 } }] }]]=]) })
  end)
end)

describe("slices", function()
  it("are areas on the frames that have them, mirrored and scaled as the picture is", function()
    assert_passes [[
      local knight = world.spawn("Knight", 100, 100)
      local post = world.spawn("Post", 113, 100)
      local function slash()
        knight:get("Animation"):play("slash")
        return touches(t, knight, "sword", 12)
      end
      t:equal(slash(), "000001110000")
      t:equal(t:events("enter")[1].area, "sword")
      knight:get("Position").facing = -1
      t:equal(slash(), "000000000000")
      post:set_position(100 - 26, 100)
      knight:get("Render").scale_x = 2
      t:equal(slash(), "000001110000")
      post:set_position(107, 100)
      t:equal(touches(t, knight, "body", 1), "1")
      knight:get("Render").scale_x = 1
      t:equal(touches(t, knight, "body", 1), "0")]]
  end)

  it("hit even when their frame is shorter than a tick", function()
    assert_passes([[
      local knight = world.spawn("Knight", 100, 100)
      world.spawn("Post", 113, 100)
      knight:get("Animation").speed = 1.1
      knight:get("Animation"):play("slash")
      t:equal(touches(t, knight, "sword", 12), "000001000000")]],
      { ["assets/knight.aseprite"] = knight(nil, 1) })
  end)

  it("keep what an Area of the same name says, beside the other areas", function()
    assert_passes([[
      local knight = world.spawn("Guard", 100, 100)
      local trigger = knight:get("Trigger")
      world.spawn("Post", 100, 100)
      t:equal({ touches(t, knight, "body", 1), touches(t, knight, "sight", 1) }, { "0", "1" })
      trigger:set_area_enabled("body", true)
      t:equal(touches(t, knight, "body", 1), "1")]], {
      ["actors/guard.xml"] = [[<Actor type="Guard" parent="Knight"><Trigger>
        <Area name="body" enabled="false"/><Area name="sight" radius="90"/></Trigger></Actor>]] })
  end)

  it("are the same after a load in the middle of a blow", function()
    assert_passes [[
      local knight = world.spawn("Knight", 100, 100)
      world.spawn("Post", 113, 100)
      world.spawn("Post", 100, 100)
      knight:get("Trigger"):set_area_enabled("body", false)
      knight:get("Animation"):play("slash")
      t:step(6)
      world.save("blow")
      t:step()
      local after = touches(t, knight, nil, 4)
      world.load("blow")
      t:step()
      t:equal({ after, touches(t, knight, nil, 4) }, { "1000", "1000" })
      t:equal(#t:events("enter"), 1)]]
  end)
end)

describe("saving in Aseprite", function()
  it("changes a running enemy's clips and hitbox, once the file is whole", function()
    local folder = harness.folder(game { ["levels/a.xml"] = [[<Level>
      <Spawn type="Knight" name="knight" x="100" y="100"/>
      <Spawn type="Post" x="70" y="100"/></Level>]] })
    local running <close> = harness.start { folder, "--headless", "--level", "levels/a.xml" }
    local HITS = "#world.find('knight'):get('Trigger'):overlapping()"
    local ANIMATION = "world.find('knight'):get('Animation')"
    running:wait_until(HITS, 0)
    local edited = art.aseprite { width = 32, height = 32,
      { art.slice("lance", { { 1, -20, 0, 10, 32 } }),
      art.tags { { "slash", 0, 0 }, { "idle", 1, 1 }, { "bow", 0, 1 } } }, {} }
    harness.write(folder .. "/assets/knight.aseprite", edited:sub(1, 150))
    running:wait_for("knight.aseprite: error: frame 1, byte 128: the file is cut short")
    assert.equal("true", running:ask(ANIMATION .. ":has('all')"))
    harness.write(folder .. "/assets/knight.aseprite", edited)
    running:wait_until(HITS, 1)
    assert.equal("true", running:ask(ANIMATION .. ":has('bow')"))
    assert.equal("false", running:ask("world.spawn('Knight'):get('Animation'):has('all')"))
  end)

  it("or exporting an atlas, whose picture may come later, changes an image", function()
    local folder = harness.folder(game { ["assets/a.json"] = art.atlas("p.bmp",
      { { "key", 0, 0, 2, 2 } }) })
    local running <close> = harness.start { folder, "--headless" }
    local WIDTH = "(draw.image_size('a#key'))"
    running:wait_until(WIDTH, 32)
    harness.write(folder .. "/assets/p.bmp", files.bmp(8, 8, function() return 0 end))
    running:wait_until(WIDTH, 2)
    harness.edit(folder .. "/assets/a.json", '"w": 2', '"w": 5')
    running:wait_until(WIDTH, 5)
  end)
end)

describe("the tools", function()
  it("offer images and their parts to editors", function()
    local folder = harness.folder(game())
    assert.equal(0, harness.troupe({ "api", folder }).status)
    local found = harness.exec { "grep", "-rlF", '"knight#sword"', folder .. "/editor" }
    assert.matches("%.xsd\n", found.out)
    assert.matches("%.lua\n", found.out)
  end)

  it("pack a game that still has its clips", function()
    local packed = harness.temporary()
    assert.equal(0, harness.troupe({ "pack", harness.folder(game()), "--output", packed }).status)
    local result = harness.troupe { packed .. "/game", "--headless", "--ticks", 1, "--eval",
      "assert(world.spawn('Knight'):get('Animation'):has('all'))" }
    assert.same({ 0, "" }, { result.status, result.err })
  end)
end)
